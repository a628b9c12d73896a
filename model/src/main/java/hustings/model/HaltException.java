package hustings.model;

import org.jspecify.annotations.Nullable;

/**
 * Ends the whole command. Engines let it through, whereas anything else that a handler throws is a
 * violation.
 */
public abstract class HaltException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  protected HaltException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
