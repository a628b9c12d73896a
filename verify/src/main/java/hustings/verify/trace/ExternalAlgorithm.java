package hustings.verify.trace;

import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.network.Configuration;
import hustings.model.network.Input;
import hustings.model.network.Opaque;
import java.util.List;
import java.util.function.LongPredicate;

/** An algorithm that treats all inputs alike, because its answers come from elsewhere. */
public interface ExternalAlgorithm<S extends NodeState, M> extends Algorithm<S, M>, Opaque {
  /** Stands for every handler. */
  S react(Node self, S state, Input input, Outbox<M> out);

  /** False where a node's state is its whole input history, so that no local graph is finite. */
  default boolean statesRepeat() {
    return true;
  }

  /**
   * The same algorithm, for inputs that perhaps no execution has. Where one would halt the command,
   * the handler only throws.
   */
  default ExternalAlgorithm<S, M> lenient() {
    return this;
  }

  /**
   * Hears that a state, and all that follow from it, will be given these messages, and the start if
   * it is listed and allowed. It may work out the answers in bulk.
   *
   * @param goOn whether there is still time, and room for so many states
   */
  default void prefetch(NodeState from, List<Input> inputs, LongPredicate goOn) {}

  /** Hears of each replayed trace in which a program fails, even one that an engine then drops. */
  default void failedIn(Trace trace) {}

  @Override
  default S start(Node self, S state, Outbox<M> out) {
    return react(self, state, Input.START, out);
  }

  @Override
  default S receive(Node self, S state, int port, M message, Outbox<M> out) {
    return react(self, state, new Input.Receive(port, message), out);
  }

  @Override
  default S linkDown(Node self, S state, int port, Outbox<M> out) {
    return react(self, state, new Input.Notice(port, false), out);
  }

  @Override
  default S linkUp(Node self, S state, int port, Outbox<M> out) {
    return react(self, state, new Input.Notice(port, true), out);
  }

  @Override
  default S round(Node self, S state, Outbox<M> out) {
    return react(self, state, Input.ROUND, out);
  }

  @Override
  default S timeout(Node self, S state, String name, Outbox<M> out) {
    return react(self, state, new Input.Timeout(name), out);
  }

  /** The configuration with a {@link #lenient()} algorithm, if that is a program. */
  static Configuration lenientIn(Configuration given) {
    return given.algorithm() instanceof ExternalAlgorithm<?, ?> program
        ? given.with(program.lenient())
        : given;
  }
}
