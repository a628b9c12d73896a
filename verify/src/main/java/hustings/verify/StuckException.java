package hustings.verify;

import hustings.model.HaltException;

/** An algorithm's code did not return in time, so the check is inconclusive. */
public final class StuckException extends HaltException {
  private static final long serialVersionUID = 1L;

  StuckException(String message) {
    super(message, null);
  }

  /** The verdict on whatever was being checked. */
  public Result result(String scope) {
    return Result.of(Verdict.INCONCLUSIVE, "none", scope).withReason(String.valueOf(getMessage()));
  }
}
