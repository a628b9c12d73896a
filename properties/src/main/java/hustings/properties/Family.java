package hustings.properties;

import hustings.model.InvalidInputException;
import hustings.model.topology.Lattice;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Fingerprint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A fixed series of networks. One shrinks only to another of the series. */
final class Family extends TopologyGenerator {

  /** Ascending, one for each member. */
  private final int[] sizes;

  private final IntFunction<Topology> member;

  /** The members, if they came from the user. */
  private final List<Topology> given;

  private Family(String words, int[] sizes, IntFunction<Topology> member, List<Topology> given) {
    super(words, sizes[0], sizes[sizes.length - 1]);
    this.given = given;
    this.sizes = sizes;
    this.member = member;
  }

  static Family of(String words, List<Topology> topologies) {
    List<Topology> sorted =
        topologies.stream().sorted(Comparator.comparingInt(Topology::nodes)).toList();
    return new Family(
        words, sorted.stream().mapToInt(Topology::nodes).toArray(), sorted::get, sorted);
  }

  static Family bySize(String plural, IntFunction<Topology> withNodes, int maxNodes) {
    return new Family(
        plural + " of 1 to " + maxNodes + " nodes",
        IntStream.rangeClosed(1, maxNodes).toArray(),
        rank -> withNodes.apply(rank + 1),
        List.of());
  }

  static Family lattices(int maxNodes) {
    List<Lattice> all = new ArrayList<>();
    for (Lattice.Shape shape : Lattice.Shape.values()) {
      // At size 1, every shape is the same hexagon.
      int size = shape == Lattice.Shape.HIVE ? 1 : 2;
      while (nodes(new Lattice(shape, size)) <= maxNodes) {
        all.add(new Lattice(shape, size++));
      }
    }
    if (all.isEmpty()) {
      throw new InvalidInputException("--max-nodes is too small: the smallest hive has 6 nodes");
    }
    all.sort(Comparator.comparingInt(Family::nodes));
    int[] sizes = all.stream().mapToInt(Family::nodes).toArray();
    return new Family(
        "hives and honeycombs of 6 to " + sizes[sizes.length - 1] + " nodes",
        sizes,
        rank -> Topologies.lattice(all.get(rank).shape(), all.get(rank).size()),
        List.of());
  }

  private static int nodes(Lattice lattice) {
    return 6 * lattice.size() * lattice.size() * (2 * lattice.topLayer() + 1);
  }

  @Override
  String identity() {
    return words
        + given.stream()
            .map(each -> Fingerprint.ofText(each.nodes() + "" + each.givenNames() + each.links()))
            .toList();
  }

  @Override
  Topology draw(Random random, int maxNodes) {
    return member.apply(size(random, countUpTo(maxNodes)) - 1);
  }

  @Override
  Stream<NodeRemoval> cuts(Topology topology) {
    int smaller = countUpTo(topology.nodes() - 1);
    return halves(2 * smaller)
        .map(fewer -> member.apply(smaller - fewer))
        .flatMap(
            after -> {
              int width = topology.nodes() - after.nodes();
              return runs(topology.nodes(), width)
                  .map(first -> new NodeRemoval(topology, after, first, width));
            });
  }

  private int countUpTo(int nodes) {
    return (int) Arrays.stream(sizes).takeWhile(size -> size <= nodes).count();
  }
}
