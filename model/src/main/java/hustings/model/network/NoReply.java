package hustings.model.network;

/** Thrown for an outside program that failed on an input. It breaks {@code protocol}. */
public final class NoReply extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The message continues a sentence that begins with the node's name. */
  public NoReply(String message) {
    super(message);
  }
}
