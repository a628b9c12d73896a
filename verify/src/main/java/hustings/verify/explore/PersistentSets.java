package hustings.verify.explore;

import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Contents;
import hustings.model.network.JudgedProperties;
import hustings.model.network.Property;
import hustings.model.topology.Topology;

/**
 * Picks a few nodes whose events are enough to expand, in the calm.
 *
 * <p>The set holds a node with an event that cannot wait, and with each member, every neighbour
 * that could give it a new choice of input: one that may send into an empty channel, or into any on
 * unordered links. Nothing outside the set can then enable, disable or fail to commute with an
 * event inside it, and the network cannot go quiet, nor time pass, until one of those events has
 * happened. So every quiescent state survives, as does each in which time passes, and the existence
 * of a run in which it never does.
 */
final class PersistentSets {
  /**
   * What more a set must be, for the handlers that have been seen.
   *
   * @param oneEvent a schedule may depend on a coin that has fallen, so no choice may be made ahead
   *     of it
   * @param overdue time may pass while a message waits, unless it has used up its delay
   * @param invisible a property may be false only in a state that is left out, so the set's events
   *     must change nothing that it reads
   */
  record Demands(boolean oneEvent, boolean overdue, boolean invisible) {
    static Demands of(Tables tables) {
      Configuration configuration = tables.configuration;
      JudgedProperties properties = configuration.properties();
      return new Demands(
          tables.sawChance(),
          tables.sawTimers() && configuration.conditions().timing().delay() > 0,
          configuration.spec().quorum()
              || properties.anyAlways(Property.Reads.STATES)
              || !properties.declared(Property.Kind.SOMETIMES).isEmpty()
              // Only the whole of final leadership makes a wrong leader last.
              || (properties.anyAlways() && !properties.isWhole())
              || (tables.sawTimers()
                  && !properties.declared(Property.Kind.ONCE_SETTLED).isEmpty()));
    }
  }

  /** Stands for every node. */
  static final long EVERYONE = -1;

  private static final int NOBODY = -1;

  private final int[] firstEnd;

  /** For each end, the node that may send to it. */
  private final int[] sender;

  private final Tables tables;
  private final Demands demands;
  private final long longestFlight;
  private final boolean fifo;
  private final long[] waitsOn;
  private final int[] choices;

  PersistentSets(Tables tables, Demands demands) {
    this.tables = tables;
    this.demands = demands;
    Configuration configuration = tables.configuration;
    longestFlight = configuration.conditions().timing().longestFlight();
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

  /** A set of nodes is one long. */
  static boolean appliesTo(Configuration configuration) {
    return configuration.nodes() < Long.SIZE;
  }

  /** The nodes to expand, a bit each: the set with the fewest events. */
  long choose(Unpacked state) {
    long urgent = 0;

    for (int node = 0; node < choices.length; node++) {
      ActorCell actor = state.actors[node];
      int events = (actor.canStart ? 1 : 0) + actor.timeouts.length;
      boolean due = actor.latest == 0;
      long neighbours = 0;
      for (int end = firstEnd[node]; end < firstEnd[node + 1]; end++) {
        ChannelCell channel = state.channels[end];
        if (channel.size > 0) {
          events += demands.oneEvent && !fifo ? channel.size : 1;
          due |= !demands.overdue || channel.oldest >= longestFlight;
        }
        if (sender[end] != NOBODY && channel.open && (channel.size == 0 || !fifo)) {
          neighbours |= 1L << sender[end];
        }
      }
      if (due && events == 1 && neighbours == 0 && isInvisible(state, 1L << node)) {
        return 1L << node;
      }
      choices[node] = events;
      waitsOn[node] = neighbours;
      urgent |= due ? 1L << node : 0;
    }
    return smallestClosure(state, urgent);
  }

  private boolean isInvisible(Unpacked state, long nodes) {
    for (long rest = nodes; rest != 0 && demands.invisible; rest &= rest - 1) {
      if (isVisible(state, Long.numberOfTrailingZeros(rest))) {
        return false;
      }
    }
    return true;
  }

  /** Whether some event of a node changes what a property can read. */
  private boolean isVisible(Unpacked state, int node) {
    ActorCell actor = state.actors[node];
    boolean visible = actor.canStart && isVisible(actor, Tables.START);
    for (int timeout : actor.timeouts) {
      visible |= isVisible(actor, timeout);
    }
    for (int end = firstEnd[node]; end < firstEnd[node + 1]; end++) {
      ChannelCell channel = state.channels[end];
      for (ChannelCell.Delivery delivery =
              channel.size == 0 ? null : tables.deliveries(end, channel);
          delivery != null;
          delivery = delivery.other()) {
        visible |= isVisible(actor, delivery.input());
      }
    }
    return visible;
  }

  private boolean isVisible(ActorCell actor, int input) {
    HandlerResult answer = tables.answer(actor, input);
    while (answer != null && looksAlike(actor.value, answer.next.value)) {
      answer = answer.other;
    }
    return answer != null;
  }

  private static boolean looksAlike(Actor before, Actor after) {
    return before.engaged() == after.engaged()
        && before.stood() == after.stood()
        && Contents.equal(before.state(), after.state());
  }

  private long smallestClosure(Unpacked state, long urgent) {
    long best = EVERYONE;
    int fewest = demands.oneEvent ? 2 : Integer.MAX_VALUE;
    for (long rest = urgent; rest != 0; rest &= rest - 1) {
      long set = Long.lowestOneBit(rest);
      long done = 0;
      int events = 0;
      while (set != done && events < fewest) {
        int node = Long.numberOfTrailingZeros(set & ~done);
        done |= 1L << node;
        set |= waitsOn[node];
        events += choices[node];
      }
      if (events < fewest && isInvisible(state, set)) {
        fewest = events;
        best = set;
      }
    }
    return best;
  }
}
