package hustings.verify.program;

import hustings.model.HaltException;

/** The outside program crashed, hung or broke the protocol. The message has several lines. */
public final class BrokenProgramException extends HaltException {
  private static final long serialVersionUID = 1L;

  BrokenProgramException(String message) {
    super(message, null);
  }
}
