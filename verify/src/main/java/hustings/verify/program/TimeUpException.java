package hustings.verify.program;

import hustings.model.HaltException;

/** The time limit passed while a program was still answering, so the check is inconclusive. */
public final class TimeUpException extends HaltException {
  private static final long serialVersionUID = 1L;

  TimeUpException(long asked) {
    super(
        "time ran out after the program had answered " + asked + " inputs; raise --timeout", null);
  }
}
