package hustings.model.network;

/** What one handler call is about. */
public sealed interface Input {
  Input START = new Start();
  Input ROUND = new Round();

  /** The node starts by itself. */
  record Start() implements Input {}

  /** A message arrives. */
  record Receive(int port, Object message) implements Input {}

  /** The notice that a link has gone down or come up. */
  record Notice(int port, boolean up) implements Input {}

  /** A round ends. */
  record Round() implements Input {}

  /** A timer fires. */
  record Timeout(String name) implements Input {}
}
