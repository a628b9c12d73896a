package hustings.properties;

import hustings.model.InvalidInputException;
import hustings.model.Networks;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ShrinkingDistance;

/** Networks, which shrink by losing nodes and links. */
abstract class TopologyGenerator extends Generator<Topology> {
  final String words;
  final int fewestNodes;
  final int mostNodes;

  TopologyGenerator(String words, int fewestNodes, int mostNodes) {
    this.words = words;
    this.fewestNodes = fewestNodes;
    this.mostNodes = mostNodes;
  }

  static TopologyGenerator of(Networks networks, int maxNodes) {
    if (maxNodes < 1) {
      throw new InvalidInputException("--max-nodes must be above 0");
    }
    Topology.requireWithinLimits(
        maxNodes, networks == Networks.COMPLETE ? maxNodes * (maxNodes - 1L) / 2 : maxNodes);
    return switch (networks) {
      case ONE_WAY_RING, RING -> Family.bySize("rings", Topologies::ring, maxNodes);
      case COMPLETE -> Family.bySize("complete graphs", Topologies::complete, maxNodes);
      case HIVE -> Family.lattices(maxNodes);
      case CONNECTED, ANY -> new Graphs(networks, maxNodes);
    };
  }

  /** Differs whenever the networks do, as when a file has been edited. */
  String identity() {
    return words;
  }

  /** Draws among those of at most so many nodes, which is no less than {@link #fewestNodes}. */
  abstract Topology draw(Random random, int maxNodes);

  /** Smaller networks that could also have been drawn, the boldest cuts first. */
  abstract Stream<NodeRemoval> cuts(Topology topology);

  @Override
  final Topology draw(Random random) {
    return draw(random, Integer.MAX_VALUE);
  }

  @Override
  final Stream<Topology> edits(Topology topology) {
    return cuts(topology).map(NodeRemoval::after);
  }

  @Override
  ShrinkingDistance complexity(Topology topology) {
    return ShrinkingDistance.of(topology.nodes(), topology.links().size());
  }

  /** Where runs of a width begin, so that together they cover so many items. */
  static Stream<Integer> runs(int count, int width) {
    return Stream.iterate(0, first -> first < count, first -> first + width)
        .map(first -> Math.min(first, count - width));
  }
}
