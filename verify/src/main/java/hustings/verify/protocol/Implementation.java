package hustings.verify.protocol;

import hustings.model.HaltException;
import hustings.model.network.Input;

/** An outside program or an algorithm in Java, which plays one node at a time. */
public interface Implementation extends AutoCloseable {
  String name();

  /** Makes it a fresh node. */
  Reply init(Init fresh);

  /** Gives an input to the node that the last {@link #init} began. */
  Reply ask(Input input);

  /** What to throw for a fault that only the caller can see. */
  HaltException broken(String problem, String... details);

  /** Makes sure that no reply is left over. */
  default void finish() {}

  @Override
  default void close() {}
}
