package hustings.verify.jpf;

/** JPF gave no answer. The message says why, and becomes the reason of an inconclusive result. */
final class JpfException extends Exception {
  private static final long serialVersionUID = 1L;

  JpfException(String reason) {
    super(reason);
  }

  JpfException(String reason, Throwable cause) {
    super(reason, cause);
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
