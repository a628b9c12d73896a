package hustings.model.network;

/**
 * One step of an execution. Links are named by their index in the topology. Every event is a record
 * of whole numbers and text, and a trace stores it by the names of the record and its fields.
 */
public sealed interface Event permits Event.Local, Event.OnMessage, Event.NextRound, FaultEvent {
  /**
   * What happened, in one line.
   *
   * @param message the one that the event names, if any
   */
  String tell(Configuration configuration, String message);

  /** Whether it changes which nodes or links there are. */
  default boolean isStructural() {
    return false;
  }

  /** The node whose life it ends, or -1. */
  default int victim() {
    return -1;
  }

  /** The node whose life it begins, or -1. */
  default int newcomer() {
    return -1;
  }

  /** An event that calls one handler of one node. */
  sealed interface Local extends Event {
    int node();
  }

  /** An event about an item in flight <i>to</i> a node's port. Position 0 is the oldest there. */
  sealed interface OnMessage extends Event permits Deliver, Lose, Duplicate {
    int node();

    int port();

    int position();

    /** The same event for an item that has moved, in a channel of some size. */
    OnMessage at(int position, int size);
  }

  /** A node starts by itself. */
  record Start(int node) implements Local {
    @Override
    public String tell(Configuration configuration, String message) {
      return configuration.describe(node) + " starts";
    }
  }

  /** A message or link notice arrives. */
  record Deliver(int node, int port, int position) implements Local, OnMessage {
    @Override
    public Deliver at(int moved, int size) {
      return new Deliver(node, port, moved);
    }

    @Override
    public String tell(Configuration configuration, String message) {
      return configuration.describe(node)
          + " receives "
          + message
          + " from "
          + configuration.describe(configuration.topology().neighbour(node, port));
    }
  }

  /** A timer fires. */
  record Timeout(int node, String name) implements Local {
    @Override
    public String tell(Configuration configuration, String message) {
      return "timer " + name + " fires at " + configuration.describe(node);
    }
  }

  /** A node's round ends. */
  record Round(int node) implements Local {
    @Override
    public String tell(Configuration configuration, String message) {
      return configuration.describe(node) + " ends the round";
    }
  }

  /** All that is in flight becomes due, and every live node is owed a {@link Round}. */
  record NextRound() implements Event {
    @Override
    public String tell(Configuration configuration, String message) {
      return "a new round begins";
    }
  }
}
