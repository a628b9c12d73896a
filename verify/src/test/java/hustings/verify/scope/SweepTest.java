package hustings.verify.scope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.Fault;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Starters;
import hustings.verify.networks.TopologySpecs;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public class SweepTest {
  public static Sweep sweep(
      String algorithm, String topology, String ids, Conditions conditions, Sweep.Each... each) {
    return new Sweep(
        Algorithms.named(algorithm),
        topology,
        TopologySpecs.parse(topology),
        IdOrders.parse(ids),
        conditions,
        Set.of(each));
  }

  private static List<Configuration> all(Sweep sweep) {
    return LongStream.range(0, sweep.size()).mapToObj(sweep::get).toList();
  }

  private static List<String> orders(Sweep sweep) {
    return all(sweep).stream().map(configuration -> Arrays.toString(configuration.ids())).toList();
  }

  @Test
  void allOrdersAreUpToRotationOnARing() {
    assertThat(orders(sweep("lelann", "ring:1..3", "all", Conditions.DEFAULT)))
        .containsExactly("[1]", "[1, 2]", "[1, 2, 3]", "[1, 3, 2]");
    assertThat(orders(sweep("lelann", "ring:5", "all", Conditions.DEFAULT)))
        .hasSize(24)
        .doesNotHaveDuplicates();
  }

  @Test
  void nothingIsRotatedAwayWhereANodeIsSingledOut() {
    assertThat(orders(sweep("lelann", "ring:4", "all", Conditions.DEFAULT.with(Starters.of(0)))))
        .hasSize(24)
        .doesNotHaveDuplicates();
    assertThat(sweep("lelann", "ring:4", "all", Conditions.DEFAULT.with(Damage.downLink(0))).size())
        .isEqualTo(24);
    assertThat(sweep("tree", "ring:4", "all", Conditions.DEFAULT).size()).isEqualTo(24);
    assertThat(sweep("echo", "path:4", "all", Conditions.DEFAULT).size()).isEqualTo(24);
  }

  @Test
  void singleOrdersAreAsNamed() {
    assertThat(orders(sweep("lelann", "ring:3", "ascending", Conditions.DEFAULT)))
        .containsExactly("[1, 2, 3]");
    assertThat(orders(sweep("lelann", "ring:3", "descending", Conditions.DEFAULT)))
        .containsExactly("[3, 2, 1]");
    assertThat(orders(sweep("lelann", "ring:3", " (0, 9,10) ", Conditions.DEFAULT)))
        .containsExactly("[0, 9, 10]");
    assertThat(orders(sweep("lelann", "ring:9", "random:4", Conditions.DEFAULT)))
        .isEqualTo(orders(sweep("lelann", "ring:9", "random:4", Conditions.DEFAULT)))
        .isNotEqualTo(orders(sweep("lelann", "ring:9", "random:5", Conditions.DEFAULT)));
  }

  @Test
  void consecutiveIdsRunFromZero() {
    Sweep sweep = sweep("lelann", "ring:3..11", "consecutive", Conditions.DEFAULT);
    assertThat(all(sweep))
        .allSatisfy(
            each ->
                assertThat(each.ids())
                    .containsExactlyInAnyOrder(LongStream.range(0, each.nodes()).toArray()));
    assertThat(orders(sweep("lelann", "ring:11", "consecutive", Conditions.DEFAULT)))
        .hasSize(8)
        .doesNotHaveDuplicates();
  }

  @Test
  void eachCombinesButAFailedNodeNeverStarts() {
    Sweep sweep =
        sweep(
            "hive",
            "hive:1",
            "ascending",
            Conditions.DEFAULT,
            Sweep.Each.STARTER,
            Sweep.Each.FAILED);
    assertThat(all(sweep))
        .extracting(Configuration::conditions)
        .hasSize(30)
        .doesNotHaveDuplicates();
    assertThat(sweep.scope())
        .contains("each node as the only starter; each node as the failed leader")
        .doesNotContain("any starters");
    assertThat(
            sweep("hive-tolerant", "hive:2", "ascending", Conditions.DEFAULT, Sweep.Each.DOWN)
                .size())
        .isEqualTo(114);
    assertThat(
            sweep("hive-tolerant", "hive:2", "ascending", Conditions.DEFAULT, Sweep.Each.CRASHED)
                .get(71)
                .conditions()
                .damage())
        .isEqualTo(Damage.crashedNode(71));
  }

  @Test
  void theScopeSaysWhenNetworksWereLeftOut() {
    Sweep connected = sweep("echo", "all-graphs:3", "ascending", Conditions.DEFAULT);
    assertThat(connected.size()).isEqualTo(6);
    assertThat(connected.scope()).contains("each that is a connected graph");
  }

  @Test
  void withChangesAnyTwoNodesMayBecomeLinked() {
    assertThat(
            sweep(
                    "manet",
                    "path:4",
                    "ascending",
                    Conditions.DEFAULT.with(Budget.of(Fault.CHANGE, 1)))
                .get(0)
                .topology()
                .links())
        .hasSize(6);
    assertThat(sweep("manet", "path:4", "ascending", Conditions.DEFAULT).get(0).topology().links())
        .hasSize(3);
  }

  @Test
  void aSweepThatCannotBeIsRefusedAtOnce() {
    assertThatThrownBy(() -> sweep("lelann", "ring:13", "all", Conditions.DEFAULT))
        .hasMessageContaining("limited to 12 nodes");
    assertThatThrownBy(() -> sweep("lelann", "ring:2..3", "1,2", Conditions.DEFAULT))
        .hasMessageContaining("but 2 ids");
    assertThatThrownBy(() -> sweep("manet", "path:1", "all", Conditions.DEFAULT, Sweep.Each.DOWN))
        .hasMessageContaining("nothing to check");
  }

  @Test
  void everyIdOrderMeetsEveryCondition() {
    Sweep sweep = sweep("echo", "path:3", "all", Conditions.DEFAULT, Sweep.Each.STARTER);
    assertThat(all(sweep))
        .map(each -> Arrays.toString(each.ids()) + each.conditions().starters().nodes())
        .hasSize(6 * 3)
        .doesNotHaveDuplicates();
    assertThat(sweep.scope())
        .isEqualTo(
            "echo on path:3; all id orders; each node as the only starter; fifo links; no faults");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 5, 7, 12})
  void theMaximumVisitsEveryNodeWhereverItBegan(int nodes) {
    assertThat(all(sweep("lelann", "ring:" + nodes, "max-anywhere", Conditions.DEFAULT)))
        .map(each -> each.nodeWithId(Arrays.stream(each.ids()).max().orElseThrow()))
        .isEqualTo(IntStream.range(0, nodes).boxed().toList());
  }

  @Test
  void consecutiveIdsComeInEveryOrderUpToThreeNodesAndThenBeginSorted() {
    assertThat(orders(sweep("echo", "path:3", "consecutive", Conditions.DEFAULT)))
        .hasSize(6)
        .doesNotHaveDuplicates();
    assertThat(orders(sweep("echo", "path:4", "consecutive", Conditions.DEFAULT)))
        .startsWith("[0, 1, 2, 3]", "[3, 2, 1, 0]");
    assertThat(sweep("lelann", "ring:12", "all", Conditions.DEFAULT).size()).isEqualTo(39_916_800);
  }

  @Test
  void indexesAreReadAsTypedAndNeverWrapRound() {
    assertThat(Numbers.indexes("[2, 0]", "--down", "links")).containsExactly(2, 0);
    assertThatThrownBy(() -> Numbers.indexes("4294967296", "--down", "links"))
        .hasMessage("--down 4294967296 is out of range");
  }
}
