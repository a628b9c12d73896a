package hustings.model.network;

import hustings.model.Fault;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * The links from some nodes to some others silently stop working, and the messages on them are
 * lost.
 */
public record Cut(List<Long> from, List<Long> to, boolean bothWays) implements FaultEvent {
  /** On a larger network only single nodes are cut off. */
  private static final int MOST_NODES_IN_GROUPS = 10;

  /** Each link of a node, and each group of up to half the network of which it is the first. */
  static List<Cut> candidates(World world, int node) {
    Topology topology = world.configuration().topology();
    int nodes = topology.nodes();
    List<Cut> all = new ArrayList<>();
    for (int port = 0; port < topology.ports(node); port++) {
      long other = topology.neighbour(node, port);
      if (other > node) {
        addEachWay(List.of((long) node), List.of(other), all);
      }
    }
    int groups = nodes <= 2 ? 0 : nodes > MOST_NODES_IN_GROUPS ? 1 : 1 << (nodes - 1 - node);
    for (int later = 0; later < groups; later++) {
      List<Long> group = new ArrayList<>();
      List<Long> rest = new ArrayList<>();
      for (int other = 0; other < nodes; other++) {
        boolean inside =
            other == node || (other > node && later != 0 && (later >> (other - node - 1) & 1) != 0);
        (inside ? group : rest).add((long) other);
      }
      if (group.size() < rest.size() || (group.size() == rest.size() && node == 0)) {
        addEachWay(group, rest, all);
      }
    }
    return all;
  }

  private static void addEachWay(List<Long> one, List<Long> other, List<Cut> all) {
    all.addAll(
        List.of(new Cut(one, other, true), new Cut(one, other, false), new Cut(other, one, false)));
  }

  /** The same cut among other nodes, written as {@link #candidates} would write it. */
  public Cut renamed(IntUnaryOperator renaming) {
    List<Long> one = renamed(from, renaming);
    List<Long> other = renamed(to, renaming);
    return bothWays && one.size() == other.size() && one.get(0) > other.get(0)
        ? new Cut(other, one, true)
        : new Cut(one, other, bothWays);
  }

  private static List<Long> renamed(List<Long> nodes, IntUnaryOperator renaming) {
    return nodes.stream()
        .map(node -> (long) renaming.applyAsInt(node.intValue()))
        .sorted()
        .toList();
  }

  /** Whether it stops what one node sends to another. */
  public boolean stops(long sender, long receiver) {
    return (from.contains(sender) && to.contains(receiver))
        || (bothWays && to.contains(sender) && from.contains(receiver));
  }

  @Override
  public Fault kind() {
    return Fault.CUT;
  }

  @Override
  public boolean isEnabled(World world) {
    Topology topology = world.configuration().topology();
    for (long node : from) {
      if (node != (int) node || !world.hasNode((int) node) || to.contains(node)) {
        return false;
      }
    }
    boolean matters = false;
    for (long node : to) {
      if (node != (int) node || !world.hasNode((int) node)) {
        return false;
      }
      for (int port = 0; port < topology.ports((int) node); port++) {
        matters |= from.contains((long) topology.neighbour((int) node, port));
      }
    }
    return matters && !world.globals().cuts().contains(this);
  }

  @Override
  public String obstacle() {
    return "no link joins those nodes, or they are already cut";
  }

  @Override
  public void apply(FaultEffects effects) {
    List<Cut> cuts = new ArrayList<>(effects.world.globals().cuts());
    cuts.add(this);
    effects.world.put(effects.world.globals().withCuts(cuts));
    count(effects.world, 1);
  }

  /** Adds to the cuts of each channel that it stops. */
  void count(World world, int change) {
    Topology topology = world.configuration().topology();
    for (int node = 0; node < topology.nodes(); node++) {
      for (int port = 0; port < topology.ports(node); port++) {
        Channel channel = world.channel(node, port);
        if (stops(topology.neighbour(node, port), node)) {
          world.put(
              node, port, channel.withoutMessages().with(channel.open(), channel.cuts() + change));
        }
      }
    }
  }

  @Override
  public String tell(Configuration configuration, String message) {
    return "nothing more gets " + where(configuration) + ", and nobody is told";
  }

  String where(Configuration configuration) {
    return (bothWays ? "either way between " : "from ")
        + names(configuration, from)
        + (bothWays ? " and " : " to ")
        + names(configuration, to);
  }

  private static String names(Configuration configuration, List<Long> nodes) {
    List<String> names = new ArrayList<>();
    for (long node : nodes) {
      names.add(configuration.describe((int) node));
    }
    return names.size() == 1 ? names.get(0) : "{" + String.join(", ", names) + "}";
  }
}
