package hustings.properties;

import hustings.model.Networks;
import hustings.model.topology.Link;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.networks.AllGraphs;
import hustings.verify.networks.RandomGraphs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.ShrinkingDistance;

/** Graphs of many shapes, some with loops, parallel links or, if allowed, several components. */
final class Graphs extends TopologyGenerator {
  private static final int LARGEST_COMPLETE = 8;
  private static final int SEEDS = 1_000_000;

  private final Networks networks;

  Graphs(Networks networks, int mostNodes) {
    super(
        (networks == Networks.ANY ? "" : "connected ") + "graphs of 1 to " + mostNodes + " nodes",
        1,
        mostNodes);
    this.networks = networks;
  }

  @Override
  Topology draw(Random random, int maxNodes) {
    int nodes = size(random, Math.min(maxNodes, mostNodes));
    Topology drawn =
        switch (random.nextInt(10)) {
          case 0 -> Topologies.ring(nodes);
          case 1 -> Topologies.path(nodes);
          case 2 -> Topologies.complete(Math.min(nodes, LARGEST_COMPLETE));
          case 3 -> grid(random, nodes);
          case 4 -> tangle(random, nodes, 0);
          case 5, 6 -> RandomGraphs.connected(nodes, random.nextInt(SEEDS));
          case 7 -> RandomGraphs.unitDisk(nodes, random.nextInt(SEEDS));
          default -> tangle(random, nodes, 1 + random.nextInt(nodes));
        };
    return networks.accepts(drawn) ? drawn : draw(random, maxNodes);
  }

  private static Topology grid(Random random, int nodes) {
    int width = 1 + random.nextInt((int) Math.sqrt(nodes));
    return Topologies.grid(width, nodes / width);
  }

  /** A random tree, which may lack a few links, and then extra links between any nodes at all. */
  private Topology tangle(Random random, int nodes, int extra) {
    List<int[]> pairs = new ArrayList<>();
    for (int node = 1; node < nodes; node++) {
      if (networks != Networks.ANY || random.nextInt(nodes) > 0) {
        pairs.add(new int[] {random.nextInt(node), node});
      }
    }
    for (int link = 0; link < extra; link++) {
      pairs.add(new int[] {random.nextInt(nodes), random.nextInt(nodes)});
    }
    return AllGraphs.of(nodes, pairs);
  }

  @Override
  Stream<NodeRemoval> cuts(Topology topology) {
    int nodes = topology.nodes();
    int links = topology.links().size();
    Stream<NodeRemoval> nodeRuns =
        halves(nodes)
            .flatMap(width -> runs(nodes, width).map(first -> remove(topology, first, width)));
    Stream<NodeRemoval> merges =
        topology.links().stream()
            .filter(link -> link.a() != link.b())
            .map(link -> merge(topology, link));
    Stream<NodeRemoval> linkRuns =
        halves(links + 1)
            .flatMap(width -> runs(links, width).map(first -> unlink(topology, first, width)));
    return Stream.concat(Stream.concat(nodeRuns, merges), linkRuns)
        .filter(cut -> networks.accepts(cut.after()));
  }

  /** A failure that needs no loop or parallel link is more telling, even with a node more. */
  @Override
  ShrinkingDistance complexity(Topology topology) {
    long simple =
        topology.links().stream()
            .filter(link -> link.a() != link.b())
            .map(link -> Set.of(link.a(), link.b()))
            .distinct()
            .count();
    return ShrinkingDistance.of(topology.links().size() - simple)
        .append(super.complexity(topology));
  }

  private static NodeRemoval remove(Topology topology, int first, int width) {
    return rebuild(topology, first, width, node -> node, link -> true);
  }

  private static NodeRemoval unlink(Topology topology, int first, int width) {
    return rebuild(topology, 0, 0, node -> node, link -> link < first || link >= first + width);
  }

  /** Folds one end of a link into the other, which shortens a path without breaking it. */
  private static NodeRemoval merge(Topology topology, Link link) {
    Set<Integer> known = new HashSet<>(Set.of(link.a()));
    for (int port = 0; port < topology.ports(link.a()); port++) {
      known.add(topology.neighbour(link.a(), port));
    }
    IntPredicate staysSimple =
        index -> {
          Link other = topology.links().get(index);
          return (other.a() != link.b() && other.b() != link.b())
              || !known.contains(other.other(link.b()));
        };
    return rebuild(topology, link.b(), 1, node -> node == link.b() ? link.a() : node, staysSimple);
  }

  private static NodeRemoval rebuild(
      Topology topology, int first, int width, IntUnaryOperator moveEnd, IntPredicate keepsLink) {
    List<int[]> present = new ArrayList<>();
    List<int[]> spare = new ArrayList<>();
    for (int index = 0; index < topology.links().size(); index++) {
      Link link = topology.links().get(index);
      int a = NodeRemoval.renumber(moveEnd.applyAsInt(link.a()), first, width);
      int b = NodeRemoval.renumber(moveEnd.applyAsInt(link.b()), first, width);
      if (keepsLink.test(index) && a != NodeRemoval.GONE && b != NodeRemoval.GONE) {
        (link.spare() ? spare : present).add(new int[] {a, b});
      }
    }
    Topology after = AllGraphs.of(topology.nodes() - width, present).withSpareLinks(spare);
    return new NodeRemoval(topology, after, first, width);
  }
}
