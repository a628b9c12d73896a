package hustings.model;

import java.util.List;

/**
 * An election, written as the handlers of one node.
 *
 * <p>Handlers must be deterministic: the same node, state, input and coins always give an equal
 * state and the same effects. States and messages are immutable values, normally records. The
 * engines report a handler that breaks this, or that throws, with a trace.
 *
 * @param <S> a node's state
 * @param <M> the messages
 */
public interface Algorithm<S extends NodeState, M> {
  /** What the algorithm assumes and promises. */
  Spec spec();

  /** Properties of the algorithm's own, which are judged beside the built-in ones. */
  default List<Requirement<S>> properties() {
    return List.of();
  }

  /** The state of a node that has had no input. */
  S initial(Node self);

  /**
   * The state of a node that restarts after a crash in some state: what it had on disk. By default
   * nothing survives.
   */
  default S restart(Node self, S state) {
    return initial(self);
  }

  /** Whether the node counts towards a quorum. */
  default boolean votes(Node self) {
    return true;
  }

  /** Whether the node may lead a quorum. */
  default boolean stands(Node self) {
    return true;
  }

  /** The node starts an election by itself. */
  S start(Node self, S state, Outbox<M> out);

  /** A message arrives on a port. */
  S receive(Node self, S state, int port, M message, Outbox<M> out);

  /** The link on a port has failed, or the neighbour has crashed or left. */
  default S linkDown(Node self, S state, int port, Outbox<M> out) {
    return state;
  }

  /** The link on a port has formed, or the neighbour has recovered. */
  default S linkUp(Node self, S state, int port, Outbox<M> out) {
    return state;
  }

  /** A round ends: all its messages have arrived. Only for an algorithm that declares rounds. */
  default S round(Node self, S state, Outbox<M> out) {
    return state;
  }

  /** A timer fires. */
  default S timeout(Node self, S state, String name, Outbox<M> out) {
    return state;
  }
}
