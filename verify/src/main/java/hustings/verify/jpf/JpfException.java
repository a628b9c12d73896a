package hustings.verify.jpf;

import hustings.verify.Reason;

/** JPF gave no answer. The message says why, and becomes the reason of an inconclusive result. */
final class JpfException extends Exception {
  private static final long serialVersionUID = 1L;

  private final transient Reason reason;

  JpfException(Reason reason) {
    super(reason.words());
    this.reason = reason;
  }

  JpfException(String words) {
    this(Reason.of(words));
  }

  JpfException(String words, Throwable cause) {
    this(words);
    initCause(cause);
  }

  Reason reason() {
    return reason;
  }
}
