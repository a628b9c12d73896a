package hustings.verify.prove;

import hustings.verify.Reason;
import java.util.function.UnaryOperator;

/** The proof does not close. That says nothing against the algorithm; the message says why. */
public final class UnclosedProofException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The steps of the proof, in order. */
  enum Step {
    POSSIBLE("step 1 (what may happen)"),
    SAFETY("step 2 (safety)"),
    TERMINATION("step 3 (termination)"),
    NECESSARY("step 4 (what must happen)"),
    SOMEONE("step 5 (someone decides)"),
    EVERYONE("step 6 (everyone decides)"),
    /** The last step for a ring of every size, which shares the first three. */
    QUIET("step 4 (completion)");

    private final String title;

    Step(String title) {
      this.title = title;
    }

    UnclosedProofException fails(String why) {
      return new UnclosedProofException(
          Reason.of("the proof does not close at " + title + ": " + why), true);
    }
  }

  private final transient Reason reason;
  private final boolean atAStep;

  /** Gives up for a reason that lies with the scope or the limits, not with the algorithm. */
  UnclosedProofException(Reason reason) {
    this(reason, false);
  }

  UnclosedProofException(String words) {
    this(Reason.of(words));
  }

  private UnclosedProofException(Reason reason, boolean atAStep) {
    super(reason.words(), null, false, false);
    this.reason = reason;
    this.atAStep = atAStep;
  }

  /** The same, in other words. */
  UnclosedProofException reworded(UnaryOperator<String> change) {
    return atAStep
        ? new UnclosedProofException(
            new Reason(change.apply(reason.words()), reason.reached()), true)
        : this;
  }

  boolean isAtAStep() {
    return atAStep;
  }

  public Reason reason() {
    return reason;
  }
}
