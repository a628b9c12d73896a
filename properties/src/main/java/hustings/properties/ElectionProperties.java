package hustings.properties;

import hustings.model.network.Violation;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Scopes;
import hustings.verify.Verdict;
import hustings.verify.Watchdog;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Shrinker;
import hustings.verify.trace.Story;
import hustings.verify.trace.Trace;
import java.time.Instant;
import java.util.Objects;
import java.util.function.Supplier;
import net.jqwik.api.Assume;

/**
 * Agreement, validity, stability, completion, termination and the declared message bound, as
 * assertions. A failure's message is the story of the execution.
 */
public final class ElectionProperties {
  private static final int MOST_STEPS_TOLD = 200;

  private ElectionProperties() {}

  /**
   * Judges one trial, as the body of a jqwik property. A trial in which no election happens is
   * discarded, and one that is cut off fails.
   *
   * @return the run, for assertions of your own
   */
  public static Run assertHold(Trial trial) {
    TrialRun tried = Watchdog.run(Instant.MAX, () -> new TrialRun(trial, Limits.none()));
    Assume.that(!tried.isVacuous());
    Run run = tried.run();
    Trace trace = run.trace();
    if (run.verdict() == Verdict.VIOLATED && trace != null) {
      throw new Broken(() -> tell(Shrinker.shrink(trace)));
    } else if (run.verdict() != Verdict.PASSED) {
      throw new AssertionError("inconclusive: " + run.reason() + "\n" + trial);
    }
    return run;
  }

  /**
   * Runs a campaign, in a test of any framework.
   *
   * @return the result, whose figures show what was exercised
   */
  public static Result assertHold(Trials trials, int tries, long seed) {
    Result result = new Campaign(trials, tries, seed).run();
    Trace trace = result.trace();
    if (trace != null) {
      throw new AssertionError(tell(trace) + "\nFound in " + result.scope());
    } else if (result.verdict() != Verdict.PASSED) {
      throw new AssertionError("inconclusive: " + result.reason() + "\n" + result.scope());
    }
    return result;
  }

  private static String tell(Trace trace) {
    Violation violation = Objects.requireNonNull(trace.violation());
    return "violated: "
        + violation.property().label()
        + "\n"
        + Story.printable("Counterexample: " + Scopes.describe(trace.configuration()))
        + "\n"
        + Story.tell(trace, MOST_STEPS_TOLD);
  }

  /** jqwik meets many failures as it shrinks and shows few, so the story waits to be asked for. */
  private static final class Broken extends AssertionError {
    private static final long serialVersionUID = 1L;

    private final transient Supplier<String> teller;
    private String story = "";

    Broken(Supplier<String> teller) {
      this.teller = teller;
    }

    @Override
    public synchronized String getMessage() {
      if (story.isEmpty() && teller != null) {
        story = teller.get();
      }
      return story;
    }
  }
}
