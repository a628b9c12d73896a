package hustings.verify.conformance;

import static hustings.model.network.Conditions.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.algorithms.Algorithms;
import hustings.model.algorithms.Echo;
import hustings.model.algorithms.LeLann;
import hustings.model.algorithms.Manet;
import hustings.model.algorithms.Peterson;
import hustings.model.algorithms.Tree;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Damage;
import hustings.verify.Scopes;
import hustings.verify.scope.NetworkList;
import hustings.verify.scope.Plan;
import hustings.verify.scope.ScopeOptions;
import hustings.verify.scope.Sweep;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A plan's words are the scope of {@code holds}, so its sweeps must be all that they say. */
class PlanTest {
  private static Plan on(Algorithm<?, ?> reference, String network) {
    return ConformanceScope.plan(
        reference, new ScopeOptions(NetworkList.of(network), null, DEFAULT, Set.of(), false));
  }

  private static List<Conditions> conditions(List<Sweep> sweeps) {
    return sweeps.stream().map(sweep -> sweep.get(0).conditions()).distinct().toList();
  }

  @Test
  void eachFaultThatTheReferenceSurvivesGetsASweep() {
    Plan plan = ConformanceScope.plan(new Manet(), ScopeOptions.NONE);
    Conditions links = DEFAULT.unordered();
    assertThat(conditions(plan.sweeps()))
        .containsExactly(
            DEFAULT,
            links.with(Budget.of(Fault.DUPLICATE, 1)),
            links.with(Budget.of(Fault.CRASH, 1).with(Fault.RECOVERY, 1)),
            links.with(Budget.of(Fault.CHANGE, 2)),
            links.with(Damage.downLink(0)),
            links.with(Damage.crashedNode(0)));
    assertThat(plan.scope())
        .contains(
            "graphs of up to 3 nodes;",
            "up to 1 crash and up to 1 recovery (to 2 nodes)",
            "each link already down (to 2 nodes)");
  }

  @Test
  void andNoOtherDoes() {
    assertThat(ConformanceScope.plan(new Peterson(), ScopeOptions.NONE).scope())
        .doesNotContain("then on");
    assertThat(conditions(ConformanceScope.plan(new Peterson(), ScopeOptions.NONE).sweeps()))
        .containsExactly(DEFAULT);
    assertThat(conditions(ConformanceScope.plan(new Tree(), ScopeOptions.NONE).sweeps()))
        .containsExactly(DEFAULT, DEFAULT.unordered());
    Plan onOne = on(new LeLann(), "ring:5");
    assertThat(conditions(onOne.sweeps()))
        .containsExactly(DEFAULT, DEFAULT.with(Budget.of(Fault.DUPLICATE, 1)));
    assertThat(onOne.samples()).isEmpty();
  }

  @Test
  void largerNetworksHaveManyFaultsAtOnce() {
    Conditions links = DEFAULT.unordered();
    assertThat(conditions(ConformanceScope.plan(new Manet(), ScopeOptions.NONE).samples()))
        .contains(
            DEFAULT,
            links.with(
                Budget.of(Fault.DUPLICATE, 24)
                    .with(Fault.CRASH, 2)
                    .with(Fault.RECOVERY, 2)
                    .with(Fault.CHANGE, 3)),
            links.with(Damage.crashedNode(6)),
            links.with(Damage.downLink(8)));
    assertThat(
            conditions(
                ConformanceScope.plan(Algorithms.named("hive"), ScopeOptions.NONE).samples()))
        .contains(links.with(Damage.failedLeader(36)));
  }

  @Test
  void everyConfigurationOfEverySweepIsGivenInTurn() {
    List<Sweep> sweeps = ConformanceScope.plan(new LeLann(), ScopeOptions.NONE).sweeps();
    assertThat(Plan.configurations(sweeps))
        .map(Scopes::describe)
        .hasSize((int) sweeps.stream().mapToLong(Sweep::size).sum())
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({"1, 2", "2, 4", "8, 4", "9, 2"})
  void damageIsTriedOnTwoToEightNodes(int nodes, int sweeps) {
    Plan plan = on(new Echo(), "ring:" + nodes);
    assertThat(plan.sweeps()).hasSize(sweeps);
  }
}
