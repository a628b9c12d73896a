package hustings.verify.explore;

import hustings.model.network.Configuration;
import hustings.model.network.JudgedProperties;
import hustings.model.network.Property;
import hustings.model.topology.Topology;

/**
 * Partial-order reduction: picks a few nodes whose events are enough to expand.
 *
 * <p>The set holds a node with a delivery waiting, and with each member, every neighbour that could
 * give it a new choice of input: one that may send into an empty channel, or into any on unordered
 * links. Nothing outside the set can then enable, disable or fail to commute with an event inside
 * it, and the network cannot go quiet, nor time pass, until one of those events has happened. So
 * every quiescent state survives, as does each in which time passes, and the existence of a run in
 * which it never does. A timer that is due counts as a waiting delivery.
 */
final class Reducer {
  /** Stands for every node. */
  static final long EVERYONE = -1;

  private static final int NOBODY = -1;

  private final int[] firstEnd;

  /** For each end, the node that may send to it. */
  private final int[] sender;

  private final boolean fifo;
  private final long[] waitsOn;
  private final int[] choices;

  Reducer(Configuration configuration) {
    Topology topology = configuration.topology();
    fifo = configuration.conditions().fifo();
    firstEnd = new int[topology.nodes() + 1];
    sender = new int[topology.ends()];
    waitsOn = new long[topology.nodes()];
    choices = new int[topology.nodes()];
    for (int node = 0; node < topology.nodes(); node++) {
      firstEnd[node + 1] = firstEnd[node] + topology.ports(node);
      for (int port = 0; port < topology.ports(node); port++) {
        boolean used = configuration.spec().maySend(topology.farPort(node, port));
        sender[topology.end(node, port)] = used ? topology.neighbour(node, port) : NOBODY;
      }
    }
  }

  /**
   * A set of nodes is one long, early timers may fire whatever is in flight, and the states that
   * are left out must not be judged by more than their leaders.
   */
  static boolean appliesTo(Configuration configuration) {
    JudgedProperties properties = configuration.properties();
    return configuration.nodes() < Long.SIZE
        && !configuration.conditions().earlyTimeouts()
        && !configuration.spec().rounds()
        && !configuration.conditions().lossy()
        && !configuration.spec().quorum()
        && !properties.anyAlways(Property.Reads.STATES)
        && properties.declared(Property.Kind.SOMETIMES).isEmpty()
        && (properties.isWhole() || !properties.anyAlways());
  }

  /**
   * Whether it still applies, now that the handlers have been seen. A schedule can depend on a coin
   * that has fallen; time passes while messages are delayed; and an {@code eventually} property of
   * a loop may be false in a state that is left out.
   */
  static boolean stillApplies(Tables tables) {
    Configuration configuration = tables.configuration;
    return !tables.sawChance()
        && !(tables.sawTimers()
            && (configuration.conditions().timing().delay() > 0
                || !configuration.properties().declared(Property.Kind.ONCE_SETTLED).isEmpty()));
  }

  /**
   * The nodes to expand, a bit each: the set with the fewest events. Only once no fault is left.
   */
  long choose(Unpacked state) {
    long receivers = 0;
    for (int node = 0; node < choices.length; node++) {
      int deliveries = 0;
      long neighbours = 0;
      for (int end = firstEnd[node]; end < firstEnd[node + 1]; end++) {
        ChannelCell channel = state.channels[end];
        deliveries += channel.size > 0 ? 1 : 0;
        if (sender[end] != NOBODY && channel.open && (channel.size == 0 || !fifo)) {
          neighbours |= 1L << sender[end];
        }
      }
      ActorCell actor = state.actors[node];
      choices[node] = deliveries + (actor.canStart ? 1 : 0) + actor.timeouts.length;
      if (deliveries == 1 && choices[node] == 1 && neighbours == 0) {
        return 1L << node;
      }
      waitsOn[node] = neighbours;
      receivers |= deliveries > 0 || actor.latest == 0 ? 1L << node : 0;
    }
    return smallestClosure(receivers);
  }

  private long smallestClosure(long receivers) {
    long best = EVERYONE;
    int fewest = Integer.MAX_VALUE;
    for (long rest = receivers; rest != 0; rest &= rest - 1) {
      long set = Long.lowestOneBit(rest);
      long done = 0;
      int events = 0;
      while (set != done && events < fewest) {
        int node = Long.numberOfTrailingZeros(set & ~done);
        done |= 1L << node;
        set |= waitsOn[node];
        events += choices[node];
      }
      if (events < fewest) {
        fewest = events;
        best = set;
      }
    }
    return best;
  }
}
