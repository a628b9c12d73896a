package hustings.model;

/** The user's input is wrong. The message names the cause, and is all that the user sees. */
public final class InvalidInputException extends HaltException {
  private static final long serialVersionUID = 1L;

  public InvalidInputException(String message) {
    super(message, null);
  }

  public InvalidInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
