package hustings.model;

import hustings.model.topology.InvalidTopologyException;
import java.util.function.Supplier;

/** The user's input is wrong. The message names the cause, and is all that the user sees. */
public final class InvalidInputException extends HaltException {
  private static final long serialVersionUID = 1L;

  public InvalidInputException(String message) {
    super(message, null);
  }

  public InvalidInputException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Does work that builds networks for a user, whose mistake an impossible one is. */
  public static <T> T building(Supplier<T> work) {
    try {
      return work.get();
    } catch (InvalidTopologyException e) {
      throw new InvalidInputException(String.valueOf(e.getMessage()), e);
    }
  }
}
