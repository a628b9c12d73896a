package hustings.model.network;

/**
 * Thrown by a handler that can tell that the run is far past any bound. It breaks {@code bound}.
 */
public final class BoundException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The message continues a sentence that begins with the node's name. */
  public BoundException(String message) {
    super(message);
  }
}
