package hustings.properties;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Networks;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Shrinkable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GeneratorsTest {
  @ParameterizedTest
  @EnumSource(Networks.class)
  void topologiesAndTheirShrinksAreOfTheKindAskedFor(Networks kind) {
    assertThat(
            draws(Generators.topologies(kind, 24), 40)
                .flatMap(drawn -> Stream.concat(Stream.of(drawn), drawn.shrink()))
                .map(Shrinkable::value))
        .allMatch(kind::accepts)
        .allMatch(topology -> topology.nodes() <= 24)
        .anyMatch(topology -> topology.nodes() > 20);
  }

  @Test
  void graphsIncludeTheAwkwardOnes() {
    assertThat(draws(Generators.topologies(Networks.ANY, 12), 200).map(Shrinkable::value))
        .anyMatch(graph -> graph.components().count() > 1)
        .anyMatch(
            graph -> graph.nodes() > 2 && graph.links().stream().anyMatch(l -> l.a() == l.b()))
        .anyMatch(graph -> graph.nodes() > 2 && graph.links().size() > 2 * graph.nodes());
  }

  @Test
  void aGraphShrinksToTheShortestPathThatFails() {
    Topology least = shrunk(Generators.topologies(Networks.CONNECTED, 30), g -> g.diameter() >= 4);
    assertThat(least.nodes()).isEqualTo(5);
    assertThat(least.links()).hasSize(4);
  }

  @Test
  void idsAreDistinctSparseAndSafeInJavaScript() {
    assertThat(
            draws(Generators.ids(9), 100)
                .flatMap(drawn -> Stream.concat(Stream.of(drawn), drawn.shrink()))
                .map(Shrinkable::value))
        .allSatisfy(
            ids ->
                assertThat(ids)
                    .hasSize(9)
                    .doesNotHaveDuplicates()
                    .allMatch(id -> id >= 0 && id < 1L << 53))
        .anyMatch(ids -> ids.contains(0L))
        .anyMatch(ids -> ids.contains((1L << 53) - 1));
  }

  @Test
  void eachPartShrinksToItsSimplest() {
    assertThat(shrunk(Generators.ids(3), ids -> ids.get(0) > ids.get(1) && ids.get(1) > ids.get(2)))
        .containsExactly(3L, 2L, 1L);
    assertThat(
            shrunk(
                    Generators.starters(20),
                    who -> who.nodes().size() > 1 && who.nodes().contains(7))
                .nodes())
        .hasSize(2);
    assertThat(shrunk(Generators.schedules(), any -> true).isLockstep()).isTrue();
    Faults all = Faults.survivedBy(Algorithms.named("manet").spec());
    assertThat(
            shrunk(
                Generators.faults(all, Topologies.ring(4)),
                some -> some.budget().get(Fault.CHANGE) > 1))
        .isEqualTo(Conditions.DEFAULT.with(Budget.of(Fault.CHANGE, 2)));
  }

  @Test
  void everyShrinkOfATrialIsAValidConfiguration() {
    for (Algorithm<?, ?> algorithm : Algorithms.all()) {
      int nodes = algorithm.spec().networks() == Networks.HIVE ? 24 : 5;
      assertThat(
              draws(Trials.of(algorithm).maxNodes(nodes), 15)
                  .flatMap(drawn -> drawn.shrink().limit(100)))
          .isNotEmpty()
          .allMatch(edit -> edit.value().configuration().nodes() <= nodes);
    }
  }

  private static <T> Stream<Shrinkable<T>> draws(Arbitrary<T> arbitrary, int count) {
    return arbitrary.generator(1).stream(new Random(1)).limit(count);
  }

  private static <T> T shrunk(Arbitrary<T> arbitrary, Predicate<T> fails) {
    Predicate<Shrinkable<T>> failing = drawn -> fails.test(drawn.value());
    Shrinkable<T> first = draws(arbitrary, 1_000).filter(failing).findFirst().orElseThrow();
    return Stream.iterate(
            first, Objects::nonNull, at -> at.shrink().filter(failing).findFirst().orElse(null))
        .reduce((earlier, later) -> later)
        .orElseThrow()
        .value();
  }
}
