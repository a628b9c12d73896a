package hustings.cli;

import hustings.model.InvalidInputException;
import hustings.verify.Limits;
import hustings.verify.Progress;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What an exhaustive search may use. */
public final class LimitOptions {
  @Mixin private TimeOptions time;

  @Option(
      names = "--max-states",
      paramLabel = "N",
      description = "Give up on a configuration that has more states.")
  private long maxStates = Long.MAX_VALUE;

  @Option(
      names = "--no-reduce",
      description = "Visit every state, with no partial-order reduction.")
  private boolean noReduce;

  /** The limits, with the clock starting now. */
  public Limits limits(Progress progress) {
    if (maxStates < 1) {
      throw new InvalidInputException("--max-states must be above 0");
    }
    Limits limits = time.limits(progress).withMaxStates(maxStates);
    return noReduce ? limits.unreduced() : limits;
  }
}
