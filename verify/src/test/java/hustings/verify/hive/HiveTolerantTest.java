package hustings.verify.hive;

import static hustings.verify.hive.Hives.TOLERANT;
import static hustings.verify.hive.Hives.assertBreaks;
import static hustings.verify.hive.Hives.assertHolds;
import static hustings.verify.hive.Hives.configure;
import static hustings.verify.hive.Hives.explore;
import static hustings.verify.hive.Hives.hunt;
import static hustings.verify.hive.Hives.node;
import static hustings.verify.hive.Hives.prove;
import static hustings.verify.hive.Hives.singleFaults;
import static hustings.verify.hive.Hives.withLargestAt;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.algorithms.HiveTolerant;
import hustings.model.algorithms.HiveTolerant.Sweep;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Property;
import hustings.model.network.Starters;
import hustings.model.topology.Lattice;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Verdict;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Simulator;
import hustings.verify.wrong.Altered;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HiveTolerantTest {
  private static final Topology ONE = Topologies.hive(1);
  private static final Topology TWO = Topologies.hive(2);

  @Test
  void exploreAndProveAgreeAtSizeOneForEachFaultAndPlaceOfTheLargestId() {
    for (Damage fault : singleFaults(ONE)) {
      for (int node = 0; node < ONE.nodes(); node++) {
        Configuration configuration =
            withLargestAt(node, TOLERANT, ONE, Conditions.DEFAULT.with(fault));
        assertHolds(prove(configuration));
        assertHolds(explore(configuration));
      }
    }
  }

  @Test
  void itSurvivesReorderingAndDuplicates() {
    Conditions rough =
        Conditions.DEFAULT
            .with(Starters.of(0))
            .unordered()
            .with(Budget.of(Fault.DUPLICATE, 1))
            .with(Damage.downLink(2));
    assertHolds(explore(configure(TOLERANT, ONE, rough)));
  }

  @Test
  void sizeTwoIsProvedWholeAndWithoutItsKeyParts() {
    int centre = node(TWO, 1, 0, 1, 0);
    int summit = node(TWO, 2, -1, 1, 1);
    int base = node(TWO, -1, 2, 0, -1);
    for (Damage fault :
        List.of(
            Damage.NONE,
            Damage.crashedNode(centre),
            Damage.crashedNode(summit),
            Damage.crashedNode(base),
            Damage.downLink(TWO.linkIndex(centre, 3)))) {
      assertHolds(prove(configure(TOLERANT, TWO, Conditions.DEFAULT.with(fault))));
    }
  }

  @Test
  @Tag("long")
  void sizeTwoIsProvedForEachFault() {
    assertThat(singleFaults(TWO)).hasSize(1 + 114 + 72);
    for (Damage fault : singleFaults(TWO)) {
      assertHolds(prove(configure(TOLERANT, TWO, Conditions.DEFAULT.with(fault))));
    }
  }

  /** What a link carries does not depend on the schedule, so one run speaks for each case. */
  @Test
  @Tag("long")
  void theLargestIdWinsFromEachNodeUnderEachFaultAtSizeTwo() {
    for (Damage fault : singleFaults(TWO)) {
      Conditions conditions = Conditions.DEFAULT.with(fault).with(Starters.ALL);
      for (int node = 0; node < TWO.nodes(); node++) {
        assertThat(new Simulator(withLargestAt(node, TOLERANT, TWO, conditions)).run().verdict())
            .as("largest at %d, %s", node, fault)
            .isEqualTo(Verdict.PASSED);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"HIVE, 2", "HONEYCOMB, 3", "HONEYCOMB_3D, 2"})
  void eachLiveLinkCarriesFiveMessagesWhateverHappens(Lattice.Shape shape, int size) {
    Topology lattice = Topologies.lattice(shape, size);
    int seed = 0;
    for (Damage fault : singleFaults(lattice)) {
      Configuration configuration =
          configure(TOLERANT, lattice, Conditions.DEFAULT.unordered().with(fault));
      long live =
          IntStream.range(0, lattice.links().size()).filter(configuration::isUpAtFirst).count();
      Run run = new Simulator(configuration).schedule(Schedule.skewed(seed++)).run();
      assertThat(run.verdict()).isEqualTo(Verdict.PASSED);
      assertThat(run.messages("wake")).isEqualTo(live);
      assertThat(run.messages("sweep")).isEqualTo(4 * live);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void threeSweepsAreTooFew(int size) {
    Topology hive = Topologies.hive(size);
    Conditions cut = Conditions.DEFAULT.with(Damage.downLink(size == 1 ? 0 : 9));
    int largest = size == 1 ? 0 : 5;
    var threeSweeps =
        new Altered<>(TOLERANT) {
          @Override
          public HiveTolerant.State receive(
              Node self,
              HiveTolerant.State state,
              int port,
              HiveTolerant.Message message,
              Outbox<HiveTolerant.Message> out) {
            // The last sweep tells a node nothing.
            boolean last = message instanceof Sweep sweep && sweep.number() == 4;
            return super.receive(self, state, port, last ? new Sweep(4, self.id()) : message, out);
          }
        };
    Configuration wrong = withLargestAt(largest, threeSweeps, hive, cut);
    assertThat(prove(wrong).reason()).contains("step 2");
    assertBreaks(size == 1 ? explore(wrong) : hunt(wrong), Property.AGREEMENT);
    assertHolds(prove(withLargestAt(largest, TOLERANT, hive, cut)));
  }

  @Test
  void twoFaultsCanBeTooMany() {
    Damage two = new Damage(List.of(), List.of(), List.of(), List.of(30, 39));
    Configuration configuration = withLargestAt(21, TOLERANT, TWO, Conditions.DEFAULT.with(two));
    assertThat(new Simulator(configuration).run().violation().property())
        .isIn(Property.AGREEMENT, Property.VALIDITY);
  }
}
