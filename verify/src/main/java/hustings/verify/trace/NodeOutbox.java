package hustings.verify.trace;

import hustings.model.Node;
import hustings.model.Outbox;
import java.util.stream.IntStream;

/** An outbox that watches one node, and sees a broadcast as one send on each port. */
public interface NodeOutbox extends Outbox<Object> {
  Node self();

  @Override
  default void sendAll(Object message) {
    sendAllExcept(-1, message);
  }

  @Override
  default void sendAllExcept(int skipped, Object message) {
    IntStream.range(0, self().ports())
        .filter(port -> port != skipped)
        .forEach(port -> send(port, message));
  }
}
