package hustings.verify.jpf;

import static hustings.model.network.Conditions.DEFAULT;
import static hustings.verify.jpf.Cases.LIMITS;
import static hustings.verify.jpf.Cases.assertHolds;
import static hustings.verify.jpf.Cases.descending;
import static hustings.verify.jpf.Cases.ring;
import static hustings.verify.jpf.Cases.underJpf;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.explore.Explorer;
import hustings.verify.generated.Feature;
import hustings.verify.generated.Generator;
import hustings.verify.networks.AllGraphs;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.Indexed;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scopes that docs/jpf.md reports. */
@Tag("long")
class JpfScopesTest {
  @ParameterizedTest
  @ValueSource(strings = {"lelann", "chang-roberts", "van-leeuwen-tan"})
  void ringsOfUpToFourInEveryOrderAndOneOfFive(String name) {
    for (int nodes = 1; nodes <= 4; nodes++) {
      Indexed<long[]> orders = IdOrders.parse("all").orders(nodes, true);
      for (long order = 0; order < orders.size(); order++) {
        assertHolds(underJpf(ring(name, DEFAULT, orders.get(order))));
      }
    }
    assertHolds(underJpf(ring(name, DEFAULT, 5, 4, 3, 2, 1)));
  }

  @Test
  void manetOnThreeNodesWithOneChange() {
    Conditions oneChange = DEFAULT.with(Budget.of(Fault.CHANGE, 1));
    for (Topology graph : AllGraphs.between(3, 3)) {
      assertHolds(
          underJpf(descending(Algorithms.named("manet"), graph.withAllSpareLinks(), oneChange)));
    }
  }

  @Test
  void bullySettlesWithPunctualTimersAndAfterEarlyOnes() {
    Algorithm<?, ?> bully = Algorithms.named("bully");

    assertHolds(underJpf(descending(bully, Topologies.complete(3), DEFAULT)));
    // On three nodes early timeouts add messages without end.
    assertHolds(underJpf(descending(bully, Topologies.complete(2), DEFAULT.withEarlyTimeouts())));
  }

  private static Configuration hive(int size, Conditions conditions) {
    Topology hive = Topologies.hive(size);
    long[] ids = IdOrders.sparse(hive.nodes(), 1);
    return new Configuration(Algorithms.named("hive"), hive, ids, conditions);
  }

  @Test
  void theSmallestHiveWhenAllStart() {
    Result result = assertHolds(underJpf(hive(1, DEFAULT.with(Starters.ALL))));

    assertThat(result.figures()).containsEntry("states", 110_124L);
  }

  @Test
  void theHiveOfSizeTwo() {
    Result result = assertHolds(underJpf(hive(2, DEFAULT)));

    assertThat(result.figures())
        .containsEntry("localStates", 9_159L)
        .containsEntry("lockStepRuns", 72L)
        .containsEntry("lockStepEvents", 72L * (1 + 261));
  }

  /** Between them they meet timers, unordered links, prior damage and every kind of fault. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ONE_WAY_RING TIMERS LINK_NOTICES EVENTUAL FAULTS",
        "TIMERS FAULTS STARTS_ALL UNANNOUNCED OLD_LEADER"
      })
  void agreesWithTheExplorerOnGeneratedAlgorithms(String features) {
    Generator generator =
        Generator.of(Stream.of(features.split(" ")).map(Feature::valueOf).toArray(Feature[]::new))
            .withMaxNodes(3);
    int held = 0;
    int broken = 0;
    for (long seed = 0; held < 15 || broken < 15; seed++) {
      Configuration configuration = generator.generate(seed);
      Result explored = new Explorer().check(configuration, LIMITS.unreduced().withMaxStates(1500));
      if (explored.verdict() == Verdict.HOLDS
          ? held++ < 15
          : explored.verdict() == Verdict.VIOLATED && broken++ < 15) {
        Result result = underJpf(configuration);
        assertThat(result.verdict())
            .as("seed %d: %s", seed, result.reason())
            .isEqualTo(explored.verdict());
      }
    }
  }
}
