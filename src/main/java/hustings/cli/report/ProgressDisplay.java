package hustings.cli.report;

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
  private final boolean terminal = System.console() != null;

  private final long began = System.nanoTime();
  private volatile long nextShowing = began + (terminal ? QUIET_AT_FIRST : BETWEEN_LINES / 2);
  private @Nullable ProgressBar bar;

  ProgressDisplay(PrintWriter err) {
    this.err = err;
  }

  @Override
  public void report(String unit, long done, long total) {
    if (System.nanoTime() - nextShowing >= 0) {
      show(unit, done, total);
    }
  }

  private synchronized void show(String unit, long done, long total) {
    if (!terminal) {
      nextShowing = System.nanoTime() + BETWEEN_LINES;
      String outOf = total == UNKNOWN ? "" : String.format(Locale.ROOT, " of %,d", total);
      err.println(String.format(Locale.ROOT, "%,d%s %s", done, outOf, unit));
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
    bar.maxHint(total).stepTo(done);
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
