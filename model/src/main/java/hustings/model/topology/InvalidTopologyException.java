package hustings.model.topology;

/** There can be no such network. If a user asked for it, the message is all that they see. */
public final class InvalidTopologyException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  InvalidTopologyException(String message) {
    super(message);
  }
}
