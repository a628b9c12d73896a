package hustings.model.network;

import java.util.List;

/**
 * One step of an execution. Links are named by their index in the topology. Every event is a record
 * of whole numbers, lists of them and text, and a trace stores it by the names of the record and
 * its fields.
 */
public sealed interface Event
    permits Event.Local,
        Event.OnMessage,
        Event.NextRound,
        Event.Elapse,
        Event.Calm,
        Event.LeaveOut,
        Event.PassBound,
        FaultEvent {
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

    /** The outcomes of the handler's coins and draws, as far as they are fixed. */
    List<Long> choices();

    Local with(List<Long> other);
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
  record Start(int node, List<Long> choices) implements Local {
    public Start(int node) {
      this(node, List.of());
    }

    @Override
    public Start with(List<Long> other) {
      return new Start(node, other);
    }

    @Override
    public String tell(Configuration configuration, String message) {
      return configuration.describe(node) + " starts";
    }
  }

  /** A message or link notice arrives. */
  record Deliver(int node, int port, int position, List<Long> choices) implements Local, OnMessage {
    public Deliver(int node, int port, int position) {
      this(node, port, position, List.of());
    }

    @Override
    public Deliver with(List<Long> other) {
      return new Deliver(node, port, position, other);
    }

    @Override
    public Deliver at(int moved, int size) {
      return new Deliver(node, port, moved, choices);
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
  record Timeout(int node, String name, List<Long> choices) implements Local {
    public Timeout(int node, String name) {
      this(node, name, List.of());
    }

    @Override
    public Timeout with(List<Long> other) {
      return new Timeout(node, name, other);
    }

    @Override
    public String tell(Configuration configuration, String message) {
      return "timer " + name + " fires at " + configuration.describe(node);
    }
  }

  /** A node's round ends. */
  record Round(int node, List<Long> choices) implements Local {
    public Round(int node) {
      this(node, List.of());
    }

    @Override
    public Round with(List<Long> other) {
      return new Round(node, other);
    }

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

  /** Time passes, in the ticks of {@link Timing}. */
  record Elapse(long ticks) implements Event {
    @Override
    public String tell(Configuration configuration, String message) {
      return "time passes: " + configuration.conditions().timing().words(ticks);
    }
  }

  /** Early timeouts, lossy links and faults end, and time is kept from here on. */
  record Calm() implements Event {
    @Override
    public String tell(Configuration configuration, String message) {
      return "the calm begins: no more faults, and timers are punctual";
    }
  }

  /** A search stops following a node whose term would only grow. */
  record LeaveOut(int node) implements Event {
    @Override
    public String tell(Configuration configuration, String message) {
      return configuration.describe(node)
          + " is left out: nothing that it sends can reach a node with a quorum";
    }
  }

  /** A search has found that the calm can be kept from settling until it has used up its terms. */
  record PassBound() implements Event {
    @Override
    public String tell(Configuration configuration, String message) {
      return "the calm has used up its terms";
    }
  }
}
