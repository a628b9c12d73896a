package hustings.spark;

/** The user's input is wrong. The message names the cause. */
final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BadInputException(String message) {
    super(message);
  }
}
