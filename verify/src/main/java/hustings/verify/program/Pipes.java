package hustings.verify.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Lines to and from one process. Any read or write may block, so none is on the caller's thread.
 */
final class Pipes {
  static final int LONGEST_LINE = 4 << 20;

  /** No more than any pipe holds, so that writing never waits for a reply to be read. */
  private static final int MOST_BYTES_AHEAD = 8192;

  private static final int STDERR_KEPT = 2000;
  private static final Duration TIME_TO_EXIT = Duration.ofSeconds(1);
  private static final Duration TIME_BETWEEN_LOOKS = Duration.ofMillis(50);

  /** How waiting for a line ended. */
  enum Ending {
    LINE,
    /** Output was waiting before the input was written. */
    UNASKED,
    FLOOD,
    CLOSED,
    SILENCE
  }

  /** A line, or as much of one as came. */
  record Heard(Ending ending, String text) {
    /** Whether it looks like a reply, and not like a farewell or a log line. */
    boolean isReply() {
      return (ending == Ending.LINE || ending == Ending.UNASKED) && text.startsWith("{");
    }
  }

  private final ProcessTree tree;
  private final InputStream stdout;
  private final ExecutorService worker = Executors.newSingleThreadExecutor(Pipes::daemon);
  private final Queue<Heard> replies = new ConcurrentLinkedQueue<>();
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final Thread stderrReader = daemon(this::keepEndOfStderr);
  private final byte[] buffer = new byte[1 << 16];
  private volatile String stderr = "";
  private Future<?> task = CompletableFuture.completedFuture(null);
  private long exchanges;
  private int ahead;
  private int position;
  private int filled;

  Pipes(List<String> command) throws IOException {
    tree = ProcessTree.start(command);
    stdout = tree.process().getInputStream();
    stderrReader.start();
  }

  /**
   * Writes a line and reads one. With it go as many of the lines that are sure to follow as fit,
   * and their own exchanges then only read.
   */
  Heard exchange(String input, Iterable<String> following, Duration timeout) {
    // By its second input a program has started its helpers, and it may crash at any later one.
    if (++exchanges == 2) {
      tree.noteDescendants();
    }
    if (ahead > 0) {
      ahead--;
      return next(timeout);
    }
    StringBuilder lines = new StringBuilder(input).append('\n');
    for (String next : following) {
      if (exchanges == 1 || lines.length() + next.length() >= MOST_BYTES_AHEAD) {
        break;
      }
      lines.append(next).append('\n');
      ahead++;
    }
    int owed = 1 + ahead;
    submit(() -> converse(lines.toString(), owed));
    return next(timeout);
  }

  /** Reads all the replies before it wakes the caller, since waking costs more than a reply. */
  private void converse(String lines, int owed) throws IOException {
    if (hasOutputWaiting()) {
      Heard early = readLine();
      replies.add(early.ending() == Ending.LINE ? new Heard(Ending.UNASKED, early.text()) : early);
      return;
    }
    try {
      tree.process().getOutputStream().write(lines.getBytes(UTF_8));
      tree.process().getOutputStream().flush();
    } catch (IOException e) {
      // It has stopped reading. What it wrote first, or its exit, tells the user more.
    }
    for (int count = 0; count < owed; count++) {
      Heard heard = readLine();
      replies.add(heard);
      if (heard.ending() != Ending.LINE) {
        return;
      }
    }
  }

  /** Closes the process's input, and reads whatever line it writes that no input asked for. */
  Heard hangUp() {
    tree.noteDescendants();
    while (ahead > 0) {
      ahead--;
      Heard owed = next(TIME_TO_EXIT);
      if (owed.ending() != Ending.LINE) {
        return owed;
      }
    }
    submit(
        () -> {
          tree.process().getOutputStream().close();
          replies.add(readLine());
        });
    return next(TIME_TO_EXIT);
  }

  /** The exit status, if the process has ended or is about to. */
  @Nullable Integer exitStatus() {
    return ProcessTree.hasEnded(tree.process(), TIME_TO_EXIT) ? tree.process().exitValue() : null;
  }

  void kill() {
    tree.kill();
    worker.shutdown();
  }

  /** The end of what the process wrote to stderr. Call it after {@link #kill}. */
  String stderr() {
    try {
      stderrReader.join(TIME_TO_EXIT.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return stderr;
  }

  private interface Transfer {
    void run() throws IOException;
  }

  private void submit(Transfer transfer) {
    try {
      task =
          worker.submit(
              () -> {
                transfer.run();
                return null;
              });
    } catch (RejectedExecutionException e) {
      task = CompletableFuture.failedFuture(e);
    }
  }

  /** The next line that the worker reads. */
  private Heard next(Duration timeout) {
    long now = System.nanoTime();
    long end = now + timeout.toNanos();
    boolean alive = true;
    for (; replies.isEmpty() && !task.isDone() && now < end; now = System.nanoTime()) {
      try {
        task.get(Math.min(end - now, TIME_BETWEEN_LOOKS.toNanos()), TimeUnit.NANOSECONDS);
      } catch (TimeoutException | ExecutionException e) {
        // An exit does not close the output while some child still holds it.
        if (alive && !tree.process().isAlive()) {
          alive = false;
          end = Math.min(end, now + TIME_TO_EXIT.toNanos());
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        break;
      }
    }
    boolean over = task.isDone() || !alive;
    Heard heard = replies.poll();
    return heard != null ? heard : heard(over ? Ending.CLOSED : Ending.SILENCE);
  }

  private boolean hasOutputWaiting() throws IOException {
    for (int blanks = 0; blanks < LONGEST_LINE; blanks++) {
      if (position == filled && (stdout.available() == 0 || !fill())) {
        return false;
      } else if (!Character.isWhitespace(buffer[position])) {
        break;
      }
      position++;
    }
    return true;
  }

  /** Reads the next line that is not blank. */
  private Heard readLine() throws IOException {
    line.reset();
    for (int read = 0; read <= LONGEST_LINE; ) {
      if (position == filled && !fill()) {
        return heard(Ending.CLOSED);
      }
      int start = position;
      while (position < filled && buffer[position] != '\n') {
        position++;
      }
      line.write(buffer, start, position - start);
      read += position - start;
      if (position < filled) {
        position++;
        read++;
        Heard whole = heard(Ending.LINE);
        if (!whole.text().isEmpty()) {
          return whole;
        }
        line.reset();
      }
    }
    return heard(Ending.FLOOD);
  }

  private boolean fill() throws IOException {
    position = 0;
    filled = Math.max(0, stdout.read(buffer));
    return filled > 0;
  }

  private Heard heard(Ending ending) {
    return new Heard(ending, line.toString(UTF_8).strip());
  }

  private void keepEndOfStderr() {
    char[] chunk = new char[8192];
    try (Reader reader = new InputStreamReader(tree.process().getErrorStream(), UTF_8)) {
      for (int count = reader.read(chunk); count >= 0; count = reader.read(chunk)) {
        String all = stderr + new String(chunk, 0, count);
        stderr = all.substring(Math.max(0, all.length() - STDERR_KEPT));
      }
    } catch (IOException e) {
      // The process is gone, and what it wrote has been kept.
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "program-pipes");
    thread.setDaemon(true);
    return thread;
  }
}
