package hustings.cli;

import hustings.model.Fault;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Damage;
import hustings.model.network.Starters;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How the links and timers behave, and the fault budgets. */
public final class FaultOptions {
  @Spec(Spec.Target.SELF)
  private CommandSpec own;

  enum Links {
    FIFO,
    UNORDERED
  }

  enum Timeouts {
    QUIET,
    EARLY
  }

  @Option(
      names = "--links",
      paramLabel = "ORDER",
      description =
          "fifo or unordered. Default: whatever the algorithm survives; fifo in a run, or once an option narrows a check.")
  private Links links = Links.FIFO;

  @Option(
      names = "--timeouts",
      paramLabel = "WHEN",
      description =
          "quiet (default): the earliest timer fires, once nothing is in flight. early: any, at any time.")
  private Timeouts timeouts = Timeouts.QUIET;

  @Option(
      names = "--beats",
      paramLabel = "K",
      description =
          "A periodic timer fires up to K times between one fault and the next. Default: 2.")
  private int beats = Conditions.USUAL_BEATS;

  @Option(names = "--losses", paramLabel = "K", description = "Up to K messages are lost.")
  private int losses;

  @Option(
      names = "--duplicates",
      paramLabel = "K",
      description = "Up to K messages are duplicated.")
  private int duplicates;

  @Option(names = "--crashes", paramLabel = "K", description = "Up to K nodes crash.")
  private int crashes;

  @Option(names = "--recoveries", paramLabel = "K", description = "Up to K crashed nodes restart.")
  private int recoveries;

  @Option(
      names = "--changes",
      paramLabel = "K",
      description = "Up to K times, a link fails or forms, or a node leaves or joins.")
  private int changes;

  public Conditions conditions(Starters starters, Damage damage) {
    Budget budget =
        Budget.of(Fault.LOSS, losses)
            .with(Fault.DUPLICATE, duplicates)
            .with(Fault.CRASH, crashes)
            .with(Fault.RECOVERY, recoveries)
            .with(Fault.CHANGE, changes);
    return new Conditions(
        starters, links == Links.FIFO, timeouts == Timeouts.EARLY, budget, damage, beats);
  }

  /** Whether the links or faults were set, if only to their defaults. */
  boolean isGiven() {
    return own.options().stream()
        .anyMatch(
            option ->
                !option.longestName().equals("--beats")
                    && !option.originalStringValues().isEmpty());
  }
}
