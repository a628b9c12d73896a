package hustings.model.network;

import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which nodes of a world can reach a majority of the voters, and whether one of them has it. */
public final class Quorum {
  private final World world;
  private final Configuration configuration;
  private final int voters;

  public Quorum(World world) {
    this.world = world;
    configuration = world.configuration();
    int count = 0;
    for (int node = 0; node < configuration.nodes(); node++) {
      count += configuration.votes(node) ? 1 : 0;
    }
    voters = count;
  }

  public boolean isMajority(int votes) {
    return 2 * votes > voters;
  }

  /** The voters with which a node has working links both ways, and itself if it votes. */
  private List<Integer> within(int node) {
    Topology topology = configuration.topology();
    List<Integer> reached = new ArrayList<>(configuration.votes(node) ? List.of(node) : List.of());
    for (int port = 0; port < topology.ports(node); port++) {
      int other = topology.neighbour(node, port);
      if (configuration.votes(other)
          && !reached.contains(other)
          && world.channel(node, port).carries()
          && world.channel(other, topology.farPort(node, port)).carries()) {
        reached.add(other);
      }
    }
    return reached;
  }

  /** Whether a node may stand, and has working links both ways with a majority. */
  public boolean hasQuorum(int node) {
    return world.actor(node).isLive()
        && configuration.stands(node)
        && !configuration.isFailed(node)
        && isMajority(within(node).size());
  }

  /** Whether some node could lead, so that one must. */
  public boolean isOwed() {
    for (int node = 0; node < configuration.nodes(); node++) {
      if (hasQuorum(node)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The live nodes that have no path of working links to a node with a quorum. They cannot matter
   * to it.
   */
  public List<Integer> leftOut() {
    Topology topology = configuration.topology();
    boolean[] matters = new boolean[configuration.nodes()];
    List<Integer> found = new ArrayList<>();
    for (int node = 0; node < matters.length; node++) {
      matters[node] = hasQuorum(node);
      if (matters[node]) {
        found.add(node);
      }
    }
    for (int next = 0; next < found.size(); next++) {
      int node = found.get(next);
      for (int port = 0; port < topology.ports(node); port++) {
        int sender = topology.neighbour(node, port);
        if (!matters[sender] && world.channel(node, port).carries()) {
          matters[sender] = true;
          found.add(sender);
        }
      }
    }
    List<Integer> leftOut = new ArrayList<>();
    for (int node = 0; node < matters.length; node++) {
      if (!matters[node] && world.actor(node).isLive()) {
        leftOut.add(node);
      }
    }
    return leftOut;
  }

  /** The voters within a node's reach that follow it; none unless it leads and has a quorum. */
  public List<Integer> followers(int node) {
    List<Integer> followers = new ArrayList<>();
    if (world.actor(node).leads() && hasQuorum(node)) {
      for (int voter : within(node)) {
        if (world.actor(voter).state().leader().equals(world.actor(node).state().leader())) {
          followers.add(voter);
        }
      }
    }
    return followers;
  }

  /**
   * Whether none is owed, or some node leads a majority even without the nodes that keep changing
   * their leader.
   */
  public boolean isMetWithout(Set<Integer> wavering) {
    for (int node = 0; node < configuration.nodes(); node++) {
      List<Integer> followers = followers(node);
      followers.removeAll(wavering);
      if (!wavering.contains(node) && isMajority(followers.size())) {
        return true;
      }
    }
    return !isOwed();
  }

  /** Why no majority follows a leader, given that none does. */
  String whatIsWrong() {
    String wrong = "nobody leads";
    int able = 0;
    for (int node = configuration.nodes() - 1; node >= 0; node--) {
      able = hasQuorum(node) ? node : able;
      if (world.actor(node).leads()) {
        wrong =
            configuration.describe(node)
                + (hasQuorum(node)
                    ? " leads, and no majority follows it"
                    : " leads, and has no quorum");
      }
    }
    return configuration.describe(able) + " can reach a majority, but " + wrong;
  }

  static @Nullable Violation quorum(Opinions opinions) {
    Quorum quorum = new Quorum(opinions.world);
    return quorum.isMetWithout(Set.of())
        ? null
        : new Violation(Property.QUORUM, quorum.whatIsWrong(), List.of());
  }

  static @Nullable Violation exclusive(Opinions opinions) {
    Configuration configuration = opinions.world.configuration();
    for (int node = 0, first = -1; node < configuration.nodes(); node++) {
      if (opinions.world.actor(node).leads()) {
        if (first >= 0) {
          return new Violation(
              Property.EXCLUSIVE,
              configuration.describe(first)
                  + " and "
                  + configuration.describe(node)
                  + " lead at once",
              List.of(first, node));
        }
        first = node;
      }
    }
    return null;
  }

  static @Nullable Violation onePerTerm(Opinions opinions) {
    Globals globals = opinions.world.globals();
    int second = globals.secondLeader();
    if (second < 0) {
      return null;
    }
    Configuration configuration = opinions.world.configuration();
    Globals.Lead one = globals.led().get(second - 1);
    Globals.Lead other = globals.led().get(second);
    return new Violation(
        Property.ONE_PER_TERM,
        configuration.describe(one.node())
            + " and "
            + configuration.describe(other.node())
            + " have both led in term "
            + one.term(),
        List.of(one.node(), other.node()));
  }
}
