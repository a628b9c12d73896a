package hustings.properties;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ShrinkingDistance;

/** Distinct ids in node order. They shrink towards 1 to N, ascending. */
final class IdGenerator extends Generator<List<Long>> {
  /** JavaScript reads ids below 2^53 exactly. */
  private static final int BITS = 53;

  private final int nodes;

  IdGenerator(int nodes) {
    this.nodes = nodes;
  }

  @Override
  List<Long> draw(Random random) {
    LongSupplier source =
        switch (random.nextInt(4)) {
          case 0 -> () -> random.nextInt(nodes + 1);
          case 1 -> () -> random.nextInt(5 * nodes);
          case 2 -> () -> (1L << BITS) - 1 - random.nextInt(5 * nodes);
          // Of every length, which shows up ids that are compared as text or cut to 32 bits.
          default -> () -> random.nextLong() >>> (Long.SIZE - 1 - random.nextInt(BITS));
        };
    TreeSet<Long> distinct = new TreeSet<>(random.nextInt(4) == 0 ? List.of(0L) : List.of());
    while (distinct.size() < nodes) {
      distinct.add(source.getAsLong());
    }
    List<Long> ids = new ArrayList<>(distinct);
    switch (random.nextInt(12)) {
      case 0 -> {}
      case 1 -> Collections.reverse(ids);
      default -> Collections.shuffle(ids, random);
    }
    return List.copyOf(ids);
  }

  /** Where the failure needs a zero, or large ids, those stay while the others come down. */
  @Override
  Stream<List<Long>> edits(List<Long> ids) {
    List<Long> sorted = ids.stream().sorted().toList();
    long least = Math.min(1, sorted.get(0));
    Stream<List<Long>> lowered =
        IntStream.iterate(nodes, count -> count > 0, count -> count - Math.max(1, count / 8))
            .mapToObj(count -> ranks(ids, sorted, least, count));
    Stream<List<Long>> halved =
        Stream.of(ids.stream().map(id -> id <= nodes ? id : id / 2).toList())
            .filter(smaller -> new TreeSet<>(smaller).size() == nodes);
    return Stream.concat(
        Stream.concat(Stream.of(ranks(ids, sorted, 1, nodes), sorted), lowered), halved);
  }

  /** The ids 0 to N-1 in the same order. */
  static List<Long> fromZero(List<Long> ids) {
    return ranks(ids, ids.stream().sorted().toList(), 0, ids.size());
  }

  /** Numbers the lowest few ids consecutively. */
  private static List<Long> ranks(List<Long> ids, List<Long> sorted, long from, int count) {
    return ids.stream()
        .map(
            id -> {
              int rank = Collections.binarySearch(sorted, id);
              return rank < count ? from + rank : id;
            })
        .toList();
  }

  /** Zero counts for much, so that one which stays is known to matter. */
  @Override
  ShrinkingDistance complexity(List<Long> ids) {
    long sum = (long) ids.stream().mapToDouble(Long::doubleValue).sum();
    return ShrinkingDistance.of(
        ids.contains(0L) ? 1 : 0, sum, ids.equals(ids.stream().sorted().toList()) ? 0 : 1);
  }
}
