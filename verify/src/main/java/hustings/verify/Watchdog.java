package hustings.verify;

import hustings.model.Node;
import hustings.model.network.HandlerThread;
import hustings.model.network.Input;
import hustings.model.network.NodeView;
import hustings.verify.json.Wire;
import hustings.verify.trace.ExternalAlgorithm;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives up on work whose algorithm does not return. Java cannot stop a thread, so the work has a
 * thread of its own, which is left behind, and the caller's thread watches. It counts its looks
 * rather than the time, so that a pause of the whole JVM is not held against a handler.
 */
public final class Watchdog {
  /** How long one call may take unless the user says otherwise. */
  public static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final long MILLIS_BETWEEN_LOOKS = 25;

  /** Past the deadline, an engine has this long to get out of the handlers and stop by itself. */
  private static final long LOOKS_OF_GRACE = 40;

  private final Instant deadline;
  private final Duration patience;
  private final Set<Watched> threads = ConcurrentHashMap.newKeySet();

  private Watchdog(Instant deadline, Duration patience) {
    this.deadline = deadline;
    this.patience = patience;
  }

  /** As {@link #run(Instant, Duration, Supplier)}, with the patience of the work around it. */
  public static <T> T run(Instant deadline, Supplier<T> work) {
    return run(deadline, null, work);
  }

  /**
   * Does some work, and throws whatever it throws.
   *
   * @param patience for one call, or null for that of the work around it
   * @throws StuckException if one call takes longer, or calls go on past the deadline
   */
  public static <T> T run(Instant deadline, @Nullable Duration patience, Supplier<T> work) {
    Duration usual =
        Thread.currentThread() instanceof Watched outer ? outer.watchdog().patience : PATIENCE;
    Watchdog watchdog = new Watchdog(deadline, patience == null ? usual : patience);
    FutureTask<T> task = new FutureTask<>(work::get);
    watchdog.watch(watchdog.new Watched(task));
    try {
      return task.get();
    } catch (ExecutionException | InterruptedException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }

  /** Makes threads that are watched as the current one is. */
  static ThreadFactory threads() {
    return Thread.currentThread() instanceof Watched parent
        ? work -> parent.watchdog().new Watched(work)
        : Thread::new;
  }

  private void watch(Watched worker) {
    boolean interrupted = false;
    worker.start();
    try {
      while (worker.isAlive()) {
        try {
          worker.join(MILLIS_BETWEEN_LOOKS);
          threads.forEach(Watched::look);
        } catch (InterruptedException e) {
          interrupted = true;
          worker.interrupt();
        } catch (OutOfMemoryError e) {
          // The work has filled the heap, and is the one to say so.
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private final class Watched extends HandlerThread {
    private int lastCall;
    private long looksInOneCall;
    private long looksPastDeadline;

    Watched(Runnable work) {
      super(work);
      setDaemon(true);
    }

    Watchdog watchdog() {
      return Watchdog.this;
    }

    @Override
    public void run() {
      threads.add(this);
      try {
        super.run();
      } finally {
        threads.remove(this);
      }
    }

    void look() {
      Object task = task();
      Node node = node();
      // An outside program has time limits of its own, and threads queue for it.
      boolean inside =
          task != null
              && !(node instanceof NodeView view
                  && view.configuration().algorithm() instanceof ExternalAlgorithm);
      int call = calls();
      looksInOneCall = inside && call == lastCall ? looksInOneCall + 1 : 0;
      looksPastDeadline = inside && Instant.now().isAfter(deadline) ? looksPastDeadline + 1 : 0;
      lastCall = call;
      if (task != null && looksPastDeadline > LOOKS_OF_GRACE) {
        giveUp("time ran out in " + name(task), node, task, "--timeout");
      } else if (task != null && looksInOneCall * MILLIS_BETWEEN_LOOKS > patience.toMillis()) {
        String problem = " did not return within " + patience.toMillis() / 1000.0 + " s";
        giveUp(name(task) + problem, node, task, "--reply-timeout");
      }
    }

    private void giveUp(String problem, @Nullable Node node, Object task, String option) {
      List<String> lines = new ArrayList<>(List.of(problem));
      if (node instanceof NodeView view) {
        lines.add("network: " + Scopes.describe(view.configuration()));
        lines.add("node:    " + view.configuration().describe(view.index()));
      } else if (node != null) {
        lines.add("node:    id " + node.id());
      }
      if (task instanceof Input input) {
        lines.add("input:   " + words(input));
      }
      Stream.of(getStackTrace())
          .filter(Watchdog::isTheAlgorithms)
          .findFirst()
          .ifPresent(at -> lines.add("at:      " + at.getFileName() + ":" + at.getLineNumber()));
      lines.add("It may loop or wait for ever. If it is only slow, raise " + option + ".");
      StuckException stuck = new StuckException(String.join("\n", lines));
      threads.forEach(thread -> thread.leaveBehind(stuck));
      throw stuck;
    }

    private void leaveBehind(StuckException stuck) {
      abandon(stuck);
    }
  }

  private static boolean isTheAlgorithms(StackTraceElement frame) {
    String name = frame.getClassName();
    return frame.getModuleName() == null
        && frame.getLineNumber() > 0
        && !name.matches("hustings\\.model\\.((network|topology)\\.)?[A-Z].*");
  }

  private static String name(Object task) {
    if (task instanceof Input.Notice notice) {
      return notice.up() ? "linkUp()" : "linkDown()";
    }
    return task instanceof Input
        ? task.getClass().getSimpleName().toLowerCase(Locale.ROOT) + "()"
        : task.toString();
  }

  private static String words(Input input) {
    if (input instanceof Input.Receive receive) {
      return Wire.text(receive.message()) + " on port " + receive.port();
    } else if (input instanceof Input.Notice notice) {
      return "the link on port " + notice.port() + " is " + (notice.up() ? "up" : "down");
    } else if (input instanceof Input.Timeout timeout) {
      return "timer " + timeout.name();
    }
    return input instanceof Input.Start ? "its start" : "the end of a round";
  }
}
