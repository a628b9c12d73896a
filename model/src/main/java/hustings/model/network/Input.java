package hustings.model.network;

import org.jspecify.annotations.Nullable;

/** What one handler call is about. */
public sealed interface Input {
  Input START = new Start();
  Input ROUND = new Round();

  /** The node starts by itself. */
  record Start() implements Input {}

  /** A message arrives. It is known by its {@link Contents}. */
  record Receive(int port, Object message) implements Input {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Receive that
          && port == that.port
          && Contents.equal(message, that.message);
    }

    @Override
    public int hashCode() {
      return 31 * port + Long.hashCode(Contents.hash(message));
    }

    @Override
    public String toString() {
      return "Receive[port=" + port + ", message=" + Contents.text(message) + "]";
    }
  }

  /** The notice that a link has gone down or come up. */
  record Notice(int port, boolean up) implements Input {}

  /** A round ends. */
  record Round() implements Input {}

  /** A timer fires. */
  record Timeout(String name) implements Input {}
}
