package hustings.properties;

import hustings.model.network.Violation;
import hustings.verify.Limits;
import hustings.verify.simulate.Run;
import hustings.verify.trace.Trace;
import java.util.Objects;
import java.util.Optional;
import net.jqwik.api.Shrinkable;

/**
 * Follows a failing trial's shrinks for as long as they break the same property. jqwik's own loop
 * runs only inside a test and stops by the clock; this one stops by work, so it is repeatable.
 */
final class Shrinking {
  /** In events played. */
  private static final long MOST_WORK = 3_000_000;

  /** A simpler trial that runs far longer than the failure did is of no use. */
  private static final int LONGER_BY = 4;

  private static final int SHORT_RUN = 2_000;

  /** By name, since each configuration makes its own declared properties. */
  private final String property;

  private final Limits limits;
  private Run best;
  private long work;

  private Shrinking(Run failure, Limits limits) {
    this.limits = limits;
    property = Objects.requireNonNull(failure.violation()).property().label();
    best = failure;
  }

  /** The trace of the simplest trial found. */
  static Trace simplest(Shrinkable<Trial> trial, Run failure, Limits limits) {
    Shrinking search = new Shrinking(failure, limits);
    Optional<Shrinkable<Trial>> next = Optional.of(trial);
    while (next.isPresent()) {
      next =
          next.get().shrink().takeWhile(edit -> search.mayGoOn()).filter(search::fails).findFirst();
    }
    return Objects.requireNonNull(search.best.trace());
  }

  private boolean mayGoOn() {
    return work < MOST_WORK && !limits.isOutOfTime();
  }

  private boolean fails(Shrinkable<Trial> edit) {
    Trial trial = edit.value();
    long mostEvents = SHORT_RUN + LONGER_BY * best.events();
    Run run = trial.simulator().limits(limits).maxEvents(mostEvents).run();
    work += run.events() + trial.topology().nodes() + trial.topology().ends();
    Violation violation = run.violation();
    if (violation == null || !violation.property().label().equals(property)) {
      return false;
    }
    best = run;
    return true;
  }
}
