package hustings.cli;

import hustings.model.InvalidInputException;
import hustings.verify.Limits;
import hustings.verify.Progress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a command may use. */
public final class LimitOptions {
  private static final double LONGEST_TIMEOUT = 1e9;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--max-states",
      paramLabel = "N",
      description = "Give up on a configuration that has more states.")
  private long maxStates = Long.MAX_VALUE;

  @Option(names = "--timeout", paramLabel = "SECONDS", description = "Give up after this long.")
  private @Nullable Double timeout;

  @Option(
      names = "--no-reduce",
      description = "Visit every state, with no partial-order reduction.")
  private boolean noReduce;

  /** The limits, with the clock starting now. */
  public Limits limits(Progress progress) {
    if (threads < 1 || threads > 1024) {
      throw new InvalidInputException("--threads must be from 1 to 1024");
    }
    if (maxStates < 1 || (timeout != null && !(timeout > 0))) {
      throw new InvalidInputException(
          (maxStates < 1 ? "--max-states" : "--timeout") + " must be above 0");
    }
    Limits limits =
        Limits.none().withThreads(threads).withMaxStates(maxStates).withProgress(progress);
    if (timeout != null) {
      limits =
          limits.withTimeout(Duration.ofMillis((long) (1000 * Math.min(timeout, LONGEST_TIMEOUT))));
    }
    return noReduce ? limits.unreduced() : limits;
  }
}
