package hustings.model.network;

import hustings.model.HaltException;

/**
 * Some limit of ours stops the work on an algorithm that may well be right, so it is inconclusive.
 */
public final class CutOffException extends HaltException {
  private static final long serialVersionUID = 1L;

  public CutOffException(String message) {
    super(message, null);
  }
}
