package hustings.verify.hive;

import static hustings.verify.hive.Hives.HIVE;
import static hustings.verify.hive.Hives.configure;
import static hustings.verify.hive.Hives.fromEachStarter;
import static hustings.verify.hive.Hives.lockstep;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.network.Conditions;
import hustings.model.network.Starters;
import hustings.model.topology.Lattice;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Verdict;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Simulator;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class HiveCostTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void theNetworkHasThePapersNodesAndLinks(int t) {
    Topology hive = Topologies.hive(t);
    assertThat(hive.nodes()).isEqualTo(6 * t * t * (2 * t - 1));
    assertThat(hive.links()).hasSize(24 * t * t * t - 21 * t * t + 3 * t);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void oneStarterSendsTheseMessages(int size) {
    Topology hive = Topologies.hive(size);
    List<Run> runs =
        size <= 3
            ? fromEachStarter(HIVE, hive)
            : List.of(lockstep(HIVE, hive, Starters.of(hive.nodes() / size)));
    long t = size;
    for (Run run : runs) {
      assertThat(run.verdict()).isEqualTo(Verdict.PASSED);
      assertThat(run.messages("inform")).isEqualTo(8 * t * t - 14 * t + 6);
      assertThat(run.messages("election")).isEqualTo((2 * t - 1) * t * (8 * t - 2));
      assertThat(run.messages("ring-result")).isEqualTo((2 * t - 1) * (2 * t - 2));
      assertThat(run.messages("layer-result")).isEqualTo(4 * (t - 1));
      assertThat(run.messages("elected")).isEqualTo(36 * t * t * t - 36 * t * t + 6 * t + 1);
      assertThat(run.messages())
          .isEqualTo(52 * t * t * t - 36 * t * t - 8 * t + 5)
          .isEqualTo(bound(run));
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 19, 29", "3, 32, 47"})
  void oneStarterTakesTheseSteps(int t, long fewest, long most) {
    LongSummaryStatistics steps =
        fromEachStarter(HIVE, Topologies.hive(t)).stream()
            .mapToLong(Run::steps)
            .summaryStatistics();
    assertThat(List.of(steps.getMin(), steps.getMax())).containsExactly(fewest, most);
  }

  @ParameterizedTest
  @CsvSource({"2, 18, 1541", "3, 28, 8993"})
  void allStartingTakesFewerStepsAndMoreMessages(int t, long steps, long messages) {
    Run run = lockstep(HIVE, Topologies.hive(t), Starters.ALL);
    assertThat(run.verdict()).isEqualTo(Verdict.PASSED);
    assertThat(run.steps()).isEqualTo(steps);
    assertThat(run.messages()).isEqualTo(messages);
  }

  @ParameterizedTest
  @CsvSource({"HONEYCOMB, 2, 69", "HONEYCOMB, 3, 165", "HONEYCOMB_3D, 2, 309"})
  void itRunsOnTheOtherLattices(Lattice.Shape shape, int t, long messages) {
    for (Run run : fromEachStarter(HIVE, Topologies.lattice(shape, t))) {
      assertThat(run.verdict()).isEqualTo(Verdict.PASSED);
      assertThat(run.messages()).isEqualTo(messages).isEqualTo(bound(run));
    }
  }

  @ParameterizedTest
  @EnumSource
  void theBoundHoldsForAnyStartersAndSchedule(Lattice.Shape shape) {
    for (int seed = 0; seed < 60; seed++) {
      Topology lattice = Topologies.lattice(shape, 1 + seed % 3);
      Run run =
          new Simulator(configure(HIVE, lattice, Conditions.DEFAULT.unordered()))
              .schedule(seed % 2 == 0 ? Schedule.skewed(seed) : Schedule.random(seed))
              .run();
      assertThat(run.verdict()).isEqualTo(Verdict.PASSED);
      assertThat(run.messages()).isLessThanOrEqualTo(bound(run));
    }
  }

  /** The paper puts the hive's degree times diameter about 20% below the 3D honeycomb's. */
  @ParameterizedTest
  @CsvSource({"1, 6, 6", "2, 36, 45", "3, 60, 75", "4, 84, 105", "5, 108, 135"})
  void networkCost(int t, int hive, int honeycomb) {
    assertThat(Topologies.hive(t).diameter()).isEqualTo(6 * t - 3);
    assertThat(degreeTimesDiameter(Topologies.hive(t))).isEqualTo(hive);
    assertThat(degreeTimesDiameter(Topologies.lattice(Lattice.Shape.HONEYCOMB_3D, t)))
        .isEqualTo(honeycomb);
  }

  private static int degreeTimesDiameter(Topology topology) {
    int degree = 0;
    for (int node = 0; node < topology.nodes(); node++) {
      degree = Math.max(degree, topology.ports(node));
    }
    return degree * topology.diameter();
  }

  private static long bound(Run run) {
    return HIVE.spec()
        .bound()
        .orElseThrow()
        .limit()
        .messages(run.configuration().topology(), run.starts(), 0);
  }
}
