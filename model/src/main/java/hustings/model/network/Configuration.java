package hustings.model.network;

import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.Knowledge;
import hustings.model.NodeState;
import hustings.model.Spec;
import hustings.model.topology.Link;
import hustings.model.topology.Topology;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One algorithm on one network with one id order: all that fixes the possible executions. */
public final class Configuration {
  private static final int KNOWN = 1;
  private static final int VOTES = 2;
  private static final int STANDS = 4;

  private final int[] roles;
  private final Algorithm<NodeState, Object> algorithm;
  private final Spec spec;
  private final Topology topology;
  private final long[] ids;
  private final Conditions conditions;
  private final Facts facts;
  private final Map<String, Long> parameters;
  private final JudgedProperties properties;
  private volatile @Nullable SharedData shared;

  /**
   * Checks that the parts fit together.
   *
   * @param ids one a node, in node order
   * @throws InvalidInputException if they do not
   */
  @SuppressWarnings("unchecked") // A node only ever meets its own algorithm's states and messages.
  public Configuration(
      Algorithm<?, ?> algorithm, Topology topology, long[] ids, Conditions conditions) {
    this.algorithm = (Algorithm<NodeState, Object>) algorithm;
    this.spec = algorithm.spec();
    this.topology = topology;
    this.ids = ids.clone();
    this.conditions =
        spec.rounds() && conditions.starters().mode() == Starters.Mode.ANY
            ? conditions.with(Starters.ALL)
            : conditions;
    if (!spec.networks().accepts(topology)) {
      throw new InvalidInputException(
          spec.name()
              + " needs "
              + spec.networks().phrase()
              + ", and "
              + topology.name()
              + " is not one");
    }
    if (conditions.lossy() && spec.rounds()) {
      throw new InvalidInputException(
          spec.name() + " runs in rounds, which lossy links would undo; try --losses");
    }
    roles = new int[spec.quorum() ? ids.length : 0];
    facts = new Facts(spec, topology, this.ids);
    parameters = conditions.selection().parameters(spec);
    properties = new JudgedProperties(this.algorithm, spec, conditions.selection().properties());
    validateNodes();
  }

  private void validateNodes() {
    Damage damage = conditions.damage();
    Starters starters = conditions.starters();
    requireInRange("node", starters.nodes(), topology.nodes());
    requireInRange("node", damage.failed(), topology.nodes());
    requireInRange("node", damage.crashed(), topology.nodes());
    requireInRange("node", damage.absent(), topology.nodes());
    requireInRange("link", damage.downLinks(), topology.links().size());
    if (!damage.failed().isEmpty() && !spec.knows(Knowledge.FAILED_LEADER)) {
      throw new InvalidInputException(spec.name() + " has no notion of a failed leader");
    }
    if (spec.rounds() && starters.mode() == Starters.Mode.LISTED) {
      throw new InvalidInputException(spec.name() + " runs in rounds, so all nodes start");
    }
    for (int node : starters.nodes()) {
      if (isFailed(node) || damage.crashed().contains(node)) {
        throw new InvalidInputException(
            describe(node) + " has failed or crashed, so it cannot start");
      }
    }
  }

  private void requireInRange(String kind, List<Integer> indexes, int count) {
    for (int index : indexes) {
      if (index < 0 || index >= count) {
        throw new InvalidInputException(
            topology.name()
                + " has no "
                + kind
                + " "
                + index
                + ": it has "
                + count
                + ", numbered from 0");
      }
    }
  }

  /** The same algorithm, network and ids under other conditions. */
  public Configuration with(Conditions other) {
    return new Configuration(algorithm, topology, ids, other);
  }

  public Configuration with(Algorithm<?, ?> other) {
    return new Configuration(other, topology, ids, conditions);
  }

  public Algorithm<NodeState, Object> algorithm() {
    return algorithm;
  }

  public Spec spec() {
    return spec;
  }

  public Topology topology() {
    return topology;
  }

  public Conditions conditions() {
    return conditions;
  }

  public JudgedProperties properties() {
    return properties;
  }

  /** The value of each parameter that the algorithm declares, by name. */
  public Map<String, Long> parameters() {
    return parameters;
  }

  long parameter(String name) {
    Long value = parameters.get(name);
    if (value == null) {
      throw new IllegalStateException("the spec does not declare the parameter " + name);
    }
    return value;
  }

  public int nodes() {
    return ids.length;
  }

  public long id(int node) {
    return ids[node];
  }

  public long[] ids() {
    return ids.clone();
  }

  /** The node that has an id, or -1. */
  public int nodeWithId(long id) {
    return facts.nodeWithId(id);
  }

  /** A node as messages to the user name it. */
  public String describe(int node) {
    return "node " + topology.nodeName(node) + " (id " + ids[node] + ")";
  }

  public String describeLink(int index) {
    Link link = topology.links().get(index);
    return "the link between " + describe(link.a()) + " and " + describe(link.b());
  }

  /** Whether a node counts towards a quorum. */
  public boolean votes(int node) {
    return (role(node) & VOTES) != 0;
  }

  /** Whether it may lead one. */
  public boolean stands(int node) {
    return (role(node) & STANDS) != 0;
  }

  /**
   * Asked on first use, since asking a program takes time. Threads that race get the same answer.
   */
  private int role(int node) {
    if (roles[node] == 0) {
      NodeView self = new NodeView(this, node, List.of());
      Supplier<Integer> role =
          () -> KNOWN | (algorithm.votes(self) ? VOTES : 0) | (algorithm.stands(self) ? STANDS : 0);
      try {
        roles[node] = Handlers.watched("votes() or stands()", role);
      } catch (Throwable e) {
        throw new InvalidInputException(
            "votes() or stands() of " + spec.name() + " threw " + Handlers.blame(e, role), e);
      }
    }
    return roles[node];
  }

  /** What a node's handlers are shown while it believes that some ports, ascending, are down. */
  public NodeView view(int node, List<Integer> downPorts) {
    return new NodeView(this, node, downPorts);
  }

  public boolean isFailed(int node) {
    return conditions.damage().failed().contains(node);
  }

  /** Whether a link is up before the first event. */
  public boolean isUpAtFirst(int linkIndex) {
    Link link = topology.links().get(linkIndex);
    return !link.spare()
        && !conditions.damage().downLinks().contains(linkIndex)
        && lifeAtFirst(link.a()) == Actor.Life.LIVE
        && lifeAtFirst(link.b()) == Actor.Life.LIVE;
  }

  Actor.Life lifeAtFirst(int node) {
    if (conditions.damage().crashed().contains(node)) {
      return Actor.Life.CRASHED;
    }
    return conditions.damage().absent().contains(node) ? Actor.Life.ABSENT : Actor.Life.LIVE;
  }

  /** Whether a fresh live node must, will, may or cannot start. */
  Actor.Starting starting(int node) {
    if (isFailed(node)) {
      return Actor.Starting.CANNOT;
    }
    Starters starters = conditions.starters();
    return switch (starters.mode()) {
      case ANY -> spec.startsAll() ? Actor.Starting.WILL : Actor.Starting.MAY;
      case ALL -> Actor.Starting.MUST;
      case LISTED ->
          Collections.binarySearch(starters.nodes(), node) >= 0
              ? Actor.Starting.MUST
              : spec.startsAll() ? Actor.Starting.WILL : Actor.Starting.CANNOT;
    };
  }

  /** What the next handler call must leave as it is. */
  SharedData shared() {
    SharedData earlier = shared;
    SharedData now = SharedData.of(algorithm, earlier);
    if (!now.equals(earlier)) {
      shared = now;
    }
    return now;
  }

  Facts facts() {
    return facts;
  }
}
