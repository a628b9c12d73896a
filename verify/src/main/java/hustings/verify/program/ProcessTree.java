package hustings.verify.program;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A process and all that it starts. They end together, at the latest when this JVM does. */
final class ProcessTree {
  /** Gives the process a group of its own, which still holds its orphans. Linux has it. */
  private static final Optional<String> SETSID =
      Stream.of("/usr/bin/setsid", "/bin/setsid")
          .filter(path -> Files.isExecutable(Path.of(path)))
          .findFirst();

  private static final Duration TIME_TO_DIE = Duration.ofSeconds(2);
  private static final Set<ProcessTree> RUNNING = new HashSet<>();
  private static boolean shuttingDown;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(ProcessTree::killAll, "program-cleanup"));
  }

  private final Process process;
  private final Set<ProcessHandle> descendants = new HashSet<>();
  private boolean killed;

  private ProcessTree(Process process) {
    this.process = process;
  }

  static ProcessTree start(List<String> command) throws IOException {
    List<String> words = new ArrayList<>(command);
    SETSID.ifPresent(setsid -> words.add(0, setsid));
    synchronized (RUNNING) {
      if (shuttingDown) {
        throw new IOException("Hustings is shutting down");
      }
      ProcessTree tree = new ProcessTree(new ProcessBuilder(words).start());
      RUNNING.add(tree);
      return tree;
    }
  }

  /** Whether the JVM is ending, so that a program's death is not its own doing. */
  static boolean isShuttingDown() {
    synchronized (RUNNING) {
      return shuttingDown;
    }
  }

  private static void killAll() {
    List<ProcessTree> trees;
    synchronized (RUNNING) {
      shuttingDown = true;
      trees = List.copyOf(RUNNING);
    }
    trees.forEach(ProcessTree::kill);
  }

  Process process() {
    return process;
  }

  /** Notes the present descendants, which cannot be found from the process once it has exited. */
  synchronized void noteDescendants() {
    process.descendants().forEach(descendants::add);
  }

  synchronized void kill() {
    if (killed) {
      return;
    }
    killed = true;
    noteDescendants();
    // Process.destroy would also close the streams, and so wait for a blocked write.
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    if (SETSID.isPresent()) {
      killGroup();
    }
    hasEnded(process, TIME_TO_DIE);
    synchronized (RUNNING) {
      RUNNING.remove(this);
    }
  }

  private void killGroup() {
    ProcessBuilder kill = new ProcessBuilder("/bin/sh", "-c", "kill -s KILL -- -" + process.pid());
    try {
      hasEnded(kill.start(), TIME_TO_DIE);
    } catch (IOException e) {
      // No process can be started, and all that could be found without one are already dead.
    }
  }

  static boolean hasEnded(Process process, Duration timeout) {
    try {
      return process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
