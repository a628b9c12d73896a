package hustings.verify.explore;

import hustings.model.Fault;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Crash;
import hustings.model.network.Event;
import hustings.model.network.FaultEvent;
import hustings.model.network.JudgedProperties;
import hustings.model.network.Leave;
import hustings.model.network.LinkDown;
import hustings.model.network.LinkUp;
import hustings.model.network.Property;
import hustings.model.topology.Topology;
import java.util.function.IntUnaryOperator;

/**
 * Says which faults a step wakes: those that it does not commute with. Any other could as well have
 * come before the step, and was tried there or earlier still. So a state needs only the faults that
 * every step into it from the level before has woken. A set of faults is a long; where two share a
 * bit, each wakes the other.
 */
final class SleepingFaults {
  static final long ALL = -1;

  private final Topology topology;
  private final boolean keepsElected;

  // The first bit of each kind.
  private final int leaves;
  private final int arrivals;
  private final int linksDown;
  private final int linksUp;
  private final int messages;
  private final int last;

  private final long[] wokenAtNode;
  private final long[] wokenByTaking;
  private final long[] wokenBySending;

  SleepingFaults(Configuration configuration) {
    topology = configuration.topology();
    Budget budget = configuration.conditions().budget();
    keepsElected = !configuration.spec().eventual() && budget.isStructural();
    boolean changes = budget.allows(Fault.CHANGE);
    int nodes = topology.nodes();
    int links = changes ? topology.links().size() : 0;
    leaves = budget.allows(Fault.CRASH) ? nodes : 0;
    arrivals = leaves + (changes ? nodes : 0);
    linksDown = arrivals + (changes || budget.allows(Fault.RECOVERY) ? nodes : 0);
    linksUp = linksDown + links;
    messages = linksUp + links;
    // A newcomer may have to start at once, and no step can be put between the two.
    JudgedProperties properties = configuration.properties();
    boolean judgesBetween =
        properties.anyAlways() || !properties.declared(Property.Kind.SOMETIMES).isEmpty();
    boolean aged = configuration.conditions().timing().delay() > 0;
    long always = 0;
    for (int node = 0; node < nodes && judgesBetween; node++) {
      always |= bit(arrivals, linksDown, node);
    }
    last =
        messages
            + (budget.allows(Fault.LOSS) || budget.allows(Fault.DUPLICATE) ? topology.ends() : 0);
    wokenAtNode = new long[nodes];
    wokenByTaking = new long[topology.ends()];
    wokenBySending = new long[topology.ends()];
    for (int node = 0; node < nodes; node++) {
      wokenAtNode[node] = always | bit(0, leaves, node) | bit(leaves, arrivals, node);
      for (int port = 0; port < topology.ports(node); port++) {
        int end = topology.end(node, port);
        int link = topology.linkIndex(node, port);
        long message = bit(messages, last, end);
        wokenByTaking[end] =
            bit(leaves, arrivals, topology.neighbour(node, port))
                | bit(linksDown, linksUp, link)
                | (aged ? message : 0);
        wokenBySending[end] =
            bit(arrivals, linksDown, node) | bit(linksUp, messages, link) | message;
      }
    }
  }

  /** None if the budget lacks the kind, so that the next kind begins where it does. */
  private static long bit(int kind, int nextKind, int place) {
    return nextKind == kind ? 0 : 1L << (kind + place);
  }

  /** A message on a lossy link outlasts faults, and a cut can heal. */
  static boolean appliesTo(Configuration configuration) {
    Conditions conditions = configuration.conditions();
    return !conditions.budget().isSpent()
        && !conditions.budget().allows(Fault.CUT)
        && !conditions.lossy();
  }

  /**
   * The faults that a handler's call wakes.
   *
   * @param end where its input came from; negative if from no link
   */
  long wokenBy(ActorCell[] actors, int node, int end, HandlerResult answer) {
    if (keepsElected && changesElected(actors, actors[node], answer.next)) {
      return ALL;
    }
    long woken = wokenAtNode[node] | (end < 0 ? 0 : wokenByTaking[end]);
    for (int to : answer.ends) {
      woken |= wokenBySending[to];
    }
    return woken;
  }

  /** Whether a fault would find other leaders to keep valid after the call than before it. */
  private static boolean changesElected(ActorCell[] actors, ActorCell before, ActorCell after) {
    boolean inherited = false;
    for (ActorCell actor : actors) {
      inherited |= actor.value.inherited();
    }
    return before.hasLeader != after.hasLeader || before.leader != after.leader || inherited;
  }

  /** The images of some faults, and of all that share a bit with them. */
  long renamed(long faults, Automorphisms group, int permutation) {
    IntUnaryOperator node = place -> group.node(permutation, place);
    IntUnaryOperator link = place -> group.link(permutation, place);
    return moved(faults, 0, leaves, node)
        | moved(faults, leaves, arrivals, node)
        | moved(faults, arrivals, linksDown, node)
        | moved(faults, linksDown, linksUp, link)
        | moved(faults, linksUp, messages, link)
        | moved(faults, messages, last, end -> group.end(permutation, end));
  }

  private static long moved(long faults, int kind, int nextKind, IntUnaryOperator to) {
    long image = 0;
    for (int place = 0; place < nextKind - kind; place++) {
      image |= (faults >>> (kind + place) & 1) << (kind + to.applyAsInt(place));
    }
    return image;
  }

  boolean isAwake(FaultEvent fault, long awake) {
    return (awake >>> place(fault) & 1) != 0;
  }

  private int place(FaultEvent fault) {
    if (fault instanceof Event.OnMessage message) {
      return messages + topology.end(message.node(), message.port());
    } else if (fault instanceof LinkDown down) {
      return linksDown + down.link();
    } else if (fault instanceof LinkUp up) {
      return linksUp + up.link();
    } else if (fault instanceof Crash crash) {
      return crash.node();
    }
    return fault instanceof Leave leave ? leaves + leave.node() : arrivals + fault.newcomer();
  }
}
