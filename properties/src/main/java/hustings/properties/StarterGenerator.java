package hustings.properties;

import hustings.model.network.Starters;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ShrinkingDistance;

/** Who starts: one node, some, all, or whoever the schedule picks as it goes. Fewer is simpler. */
final class StarterGenerator extends Generator<Starters> {
  private final List<Integer> able;

  /** Chooses among the nodes that are able to start, of which there is at least one. */
  StarterGenerator(List<Integer> able) {
    this.able = able;
  }

  @Override
  Starters draw(Random random) {
    return switch (random.nextInt(6)) {
      case 0 -> some(random, 1);
      case 1 -> some(random, size(random, able.size()));
      case 2 -> Starters.ALL;
      default -> Starters.ANY;
    };
  }

  Starters some(Random random, int count) {
    List<Integer> shuffled = new ArrayList<>(able);
    Collections.shuffle(shuffled, random);
    return Starters.of(shuffled.subList(0, count));
  }

  @Override
  Stream<Starters> edits(Starters starters) {
    List<Integer> nodes = starters.mode() == Starters.Mode.LISTED ? starters.nodes() : able;
    Stream<Starters> fewer =
        halves(nodes.size())
            .flatMap(
                width ->
                    TopologyGenerator.runs(nodes.size(), width)
                        .map(first -> without(nodes, first, width)));
    return Stream.concat(Stream.of(Starters.of(nodes.get(0)), Starters.ALL), fewer);
  }

  private static Starters without(List<Integer> nodes, int first, int width) {
    List<Integer> rest = new ArrayList<>(nodes);
    rest.subList(first, first + width).clear();
    return Starters.of(rest);
  }

  @Override
  ShrinkingDistance complexity(Starters starters) {
    return ShrinkingDistance.of(
        switch (starters.mode()) {
          case LISTED -> starters.nodes().size();
          case ALL -> able.size();
          case ANY -> able.size() + 1L;
        });
  }
}
