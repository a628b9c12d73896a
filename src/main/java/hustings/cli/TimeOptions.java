package hustings.cli;

import hustings.model.InvalidInputException;
import hustings.verify.Limits;
import hustings.verify.Progress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How long a command may take, and on how many threads. */
public final class TimeOptions {
  private static final int MOST_THREADS = 1024;
  private static final double LONGEST_TIMEOUT = 1e9;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(names = "--timeout", paramLabel = "SECONDS", description = "Give up after this long.")
  private @Nullable Double timeout;

  /** The limits, with the clock starting now. */
  public Limits limits(Progress progress) {
    if (threads < 1 || threads > MOST_THREADS) {
      throw new InvalidInputException("--threads must be from 1 to " + MOST_THREADS);
    }
    Limits limits = Limits.none().withThreads(threads).withProgress(progress);
    if (timeout == null) {
      return limits;
    } else if (!(timeout > 0)) {
      throw new InvalidInputException("--timeout must be above 0");
    }
    return limits.withTimeout(
        Duration.ofMillis((long) (1000 * Math.min(timeout, LONGEST_TIMEOUT))));
  }
}
