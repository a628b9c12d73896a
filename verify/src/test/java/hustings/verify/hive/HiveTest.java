package hustings.verify.hive;

import static hustings.verify.hive.Hives.HIVE;
import static hustings.verify.hive.Hives.assertBreaks;
import static hustings.verify.hive.Hives.assertHolds;
import static hustings.verify.hive.Hives.configure;
import static hustings.verify.hive.Hives.explore;
import static hustings.verify.hive.Hives.node;
import static hustings.verify.hive.Hives.prove;
import static hustings.verify.hive.Hives.withLargestAt;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Property;
import hustings.model.network.Starters;
import hustings.model.topology.Lattice;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Simulator;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HiveTest {
  private static final Topology ONE = Topologies.hive(1);
  private static final Topology TWO = Topologies.hive(2);

  @Test
  void exploreAndProveAgreeAtSizeOneForEachSetOfStarters() {
    for (int set = 1; set < 1 << ONE.nodes(); set++) {
      List<Integer> starters = BitSet.valueOf(new long[] {set}).stream().boxed().toList();
      Configuration configuration =
          configure(HIVE, ONE, Conditions.DEFAULT.with(Starters.of(starters)));
      assertHolds(explore(configuration));
      assertHolds(prove(configuration));
    }
  }

  @Test
  @Tag("long")
  void theyAgreeAtSizeOneWhenNodesMayStartLate() {
    Configuration configuration = configure(HIVE, ONE, Conditions.DEFAULT);
    assertHolds(explore(configuration));
    assertHolds(prove(configuration));
  }

  @Test
  void theyAgreeWithEachFailedLeaderAtSizeOne() {
    for (int failed = 0; failed < ONE.nodes(); failed++) {
      Configuration configuration = withFailedLeader(ONE, failed);
      assertHolds(prove(configuration));
      Starters two = Starters.of((failed + 1) % 6, (failed + 3) % 6);
      assertHolds(explore(configuration.with(configuration.conditions().with(two))));
    }
  }

  @Test
  void itSurvivesReorderingAndDuplicates() {
    Conditions rough =
        Conditions.DEFAULT.unordered().with(Starters.of(0, 3)).with(Budget.of(Fault.DUPLICATE, 1));
    assertHolds(explore(configure(HIVE, ONE, rough)));
  }

  @ParameterizedTest
  @CsvSource({"HIVE, 72", "HONEYCOMB, 24", "HONEYCOMB_3D, 72"})
  void sizeTwoIsProved(Lattice.Shape shape, int nodes) {
    Result result = prove(configure(HIVE, Topologies.lattice(shape, 2), Conditions.DEFAULT));
    assertHolds(result);
    assertThat(result.figure("firstStarters")).isEqualTo(nodes);
  }

  @Test
  void theCentreMayBeTheFailedLeader() {
    assertHolds(prove(withFailedLeader(TWO, node(TWO, 1, 0, 1, 0))));
  }

  @Test
  void aFailedLeaderIsPassedOverWhereverItIs() {
    for (int failed = 0; failed < TWO.nodes(); failed++) {
      Run run =
          new Simulator(withFailedLeader(TWO, failed)).schedule(Schedule.skewed(failed)).run();
      assertThat(run.verdict()).isEqualTo(Verdict.PASSED);
      assertThat(run.leaders()).containsExactly(failed == 71 ? 70L : 71L);
    }
  }

  @Test
  void aNodeThatReallyCrashesLeavesNoLeader() {
    for (int crashed = 0; crashed < TWO.nodes(); crashed++) {
      Conditions conditions =
          Conditions.DEFAULT
              .with(Damage.crashedNode(crashed))
              .with(Starters.of((crashed + 1) % TWO.nodes()));
      Run run = new Simulator(configure(HIVE, TWO, conditions)).run();
      assertBreaks(run.result(), Property.COMPLETION);
      assertThat(run.leaders()).isEmpty();
    }
  }

  @Test
  @Tag("long")
  void sizeTwoIsProvedWithTheLargestIdOrTheFailedLeaderAnywhere() {
    for (int node = 0; node < TWO.nodes(); node++) {
      assertHolds(prove(withLargestAt(node, HIVE, TWO, Conditions.DEFAULT)));
      assertHolds(prove(withFailedLeader(TWO, node)));
    }
  }

  /** The old leader has the largest id, as it would after an earlier election. */
  private static Configuration withFailedLeader(Topology hive, int node) {
    return withLargestAt(node, HIVE, hive, Conditions.DEFAULT.with(Damage.failedLeader(node)));
  }
}
