package hustings.cli.report;

import hustings.verify.Heap;
import hustings.verify.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on a terminal; elsewhere a plain line now and then. Short work shows nothing. */
public final class ProgressDisplay implements Progress, AutoCloseable {
  private static final long QUIET_AT_FIRST = TimeUnit.SECONDS.toNanos(2);
  private static final long BETWEEN_LINES = TimeUnit.SECONDS.toNanos(10);

  private final PrintWriter err;

  @SuppressWarnings("SystemConsoleNull") // The launcher makes newer JDKs answer as 17 does.
  private static final boolean TERMINAL = System.console() != null;

  private final long began = System.nanoTime();
  private volatile long nextShowing;
  private @Nullable ProgressBar bar;

  ProgressDisplay(PrintWriter err) {
    this(err, TERMINAL ? QUIET_AT_FIRST : BETWEEN_LINES / 2);
  }

  /** Shows nothing for so many nanoseconds. */
  ProgressDisplay(PrintWriter err, long quiet) {
    this.err = err;
    nextShowing = began + quiet;
  }

  @Override
  public void report(String unit, long done, long total) {
    if (isDue()) {
      show(unit, done, total, "");
    }
  }

  @Override
  public void report(Search search) {
    if (isDue()) {
      show(search.unit(), search.states(), UNKNOWN, ", " + pace(search));
    }
  }

  @Override
  public void report(String unit, long done, long total, Search search) {
    if (isDue()) {
      show(
          unit,
          done,
          total,
          String.format(
              Locale.ROOT, "; now %,d %s, %s", search.states(), search.unit(), pace(search)));
    }
  }

  private boolean isDue() {
    return System.nanoTime() - nextShowing >= 0;
  }

  private static String pace(Search search) {
    long rate = search.states() * 1000 / Math.max(1, search.elapsed().toMillis());
    return String.format(
        Locale.ROOT, "%,d/s, depth %,d, %,d MB", rate, search.depth(), Heap.used() >> 20);
  }

  private synchronized void show(String unit, long done, long total, String more) {
    if (!TERMINAL) {
      nextShowing = System.nanoTime() + BETWEEN_LINES;
      String outOf = total == UNKNOWN ? "" : String.format(Locale.ROOT, " of %,d", total);
      err.println(String.format(Locale.ROOT, "%,d%s %s%s", done, outOf, unit, more));
      return;
    }
    if (bar == null || !bar.getTaskName().equals(unit)) {
      close();
      bar =
          new ProgressBarBuilder()
              .setTaskName(unit)
              .setInitialMax(total)
              .startsFrom(done, Duration.ofNanos(System.nanoTime() - began))
              .setStyle(ProgressBarStyle.ASCII)
              .clearDisplayOnFinish()
              .build();
    }
    bar.maxHint(total).stepTo(done).setExtraMessage(more.replaceFirst("^[,;] ", ""));
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
