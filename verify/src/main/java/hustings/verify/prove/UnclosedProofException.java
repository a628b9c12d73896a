package hustings.verify.prove;

import hustings.verify.Reason;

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
    EVERYONE("step 6 (everyone decides)");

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

  boolean isAtAStep() {
    return atAStep;
  }

  public Reason reason() {
    return reason;
  }
}
