package hustings.verify.jpf;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A temporary folder and the one process that runs in it. Both go on closing, or on Ctrl-C. */
final class Workspace implements AutoCloseable {
  /** Names the process that a folder belongs to. */
  static final String PREFIX = "hustings-jpf-" + ProcessHandle.current().pid() + "-";

  private final Path folder;
  private final Thread onExit = new Thread(this::clear);
  private @Nullable Process process;
  private boolean cleared;

  Workspace() throws IOException {
    folder = Files.createTempDirectory(PREFIX);
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  synchronized void write(String name, byte[] content) throws IOException {
    requireOpen();
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.write(file, content);
  }

  synchronized void link(String name, Path target) throws IOException {
    requireOpen();
    Files.createSymbolicLink(folder.resolve(name), target);
  }

  synchronized Process start(List<String> command) throws IOException {
    requireOpen();
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    // The command names a collector, and a JVM that is given two does not start.
    for (String name : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
      builder
          .environment()
          .computeIfPresent(
              name,
              (key, options) ->
                  options.replaceAll(
                      "-XX:[+-]Use(G1|Z|Parallel|Serial|Shenandoah|Epsilon)GC\\b", ""));
    }
    process = builder.redirectErrorStream(true).start();
    return process;
  }

  private void requireOpen() throws IOException {
    if (cleared) {
      throw new IOException("Hustings is exiting");
    }
  }

  @Override
  public void close() {
    clear();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException exiting) {
      // The hook is running or has run, and finds nothing left to do.
    }
  }

  private synchronized void clear() {
    if (cleared) {
      return;
    }
    cleared = true;
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
