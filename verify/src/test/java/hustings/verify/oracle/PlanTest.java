package hustings.verify.oracle;

import static hustings.model.network.Conditions.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.algorithms.Algorithms;
import hustings.model.algorithms.Echo;
import hustings.model.algorithms.LeLann;
import hustings.model.algorithms.Manet;
import hustings.model.algorithms.Peterson;
import hustings.model.algorithms.Tree;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Damage;
import hustings.model.topology.Topologies;
import hustings.verify.Scopes;
import hustings.verify.sweep.Sweep;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A plan's words are the scope of {@code holds}, so its sweeps must be all that they say. */
class PlanTest {
  private static List<Conditions> conditions(List<Sweep> sweeps) {
    return sweeps.stream().map(sweep -> sweep.get(0).conditions()).toList();
  }

  @Test
  void eachFaultThatTheReferenceSurvivesGetsASweep() {
    Plan plan = Plan.standard(new Manet());
    Conditions links = DEFAULT.unordered();
    assertThat(conditions(plan.sweeps()))
        .containsExactly(
            DEFAULT,
            links.with(new Budget(0, 1, 0, 0, 0)),
            links.with(new Budget(0, 0, 1, 1, 0)),
            links.with(new Budget(0, 0, 0, 0, 2)),
            links.with(Damage.downLink(0)),
            links.with(Damage.crashedNode(0)));
    assertThat(plan.scope())
        .endsWith(
            "no faults; then on path:1..2, in turn: unordered links, up to 1 duplicate; unordered"
                + " links, up to 1 crash, up to 1 recovery; unordered links, up to 2 changes; each"
                + " link already down (path:2 only); each node already crashed (path:2 only)");
  }

  @Test
  void andNoOtherDoes() {
    assertThat(Plan.standard(new Peterson()).scope()).doesNotContain("then on");
    assertThat(conditions(Plan.standard(new Peterson()).sweeps())).containsExactly(DEFAULT);
    assertThat(conditions(Plan.standard(new Tree()).sweeps()))
        .containsExactly(DEFAULT, DEFAULT.unordered());
    Plan onOne = Plan.on(new LeLann(), "ring:5", List.of(Topologies.ring(5)), Plan.AWKWARD_IDS);
    assertThat(conditions(onOne.sweeps()))
        .containsExactly(DEFAULT, DEFAULT.with(new Budget(0, 1, 0, 0, 0)));
    assertThat(onOne.larger()).isEmpty();
  }

  @Test
  void largerNetworksHaveManyFaultsAtOnce() {
    Conditions links = DEFAULT.unordered();
    assertThat(conditions(Plan.standard(new Manet()).larger()))
        .endsWith(
            DEFAULT,
            links.with(new Budget(0, 24, 2, 2, 3)),
            links.with(Damage.crashedNode(6)),
            links.with(Damage.downLink(8)));
    assertThat(conditions(Plan.standard(Algorithms.named("hive")).larger()))
        .contains(links.with(Damage.failedLeader(36)));
  }

  @Test
  void everyConfigurationOfEverySweepIsGivenInTurn() {
    List<Sweep> sweeps = Plan.standard(new LeLann()).sweeps();
    assertThat(Plan.configurations(sweeps))
        .map(Scopes::describe)
        .hasSize((int) (sweeps.get(0).size() + sweeps.get(1).size()))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({"1, 2", "2, 4", "8, 4", "9, 2"})
  void damageIsTriedOnTwoToEightNodes(int nodes, int sweeps) {
    Plan plan = Plan.on(new Echo(), "a ring", List.of(Topologies.ring(nodes)), Plan.AWKWARD_IDS);
    assertThat(plan.sweeps()).hasSize(sweeps);
  }
}
