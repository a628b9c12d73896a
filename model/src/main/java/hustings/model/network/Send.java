package hustings.model.network;

import org.jspecify.annotations.Nullable;

/** A message that a node sends on one of its own ports. It is known by its {@link Contents}. */
public record Send(int port, Object message) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Send that && port == that.port && Contents.equal(message, that.message);
  }

  @Override
  public int hashCode() {
    return 31 * port + Long.hashCode(Contents.hash(message));
  }

  @Override
  public String toString() {
    return "Send[port=" + port + ", message=" + Contents.text(message) + "]";
  }
}
