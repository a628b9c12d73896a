package hustings.verify.auto;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.algorithms.Algorithms;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.topology.Topology;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.networks.TopologySpecs;
import hustings.verify.scope.IdOrders;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AutoEngineTest {
  private static Result check(String algorithm, String network, Limits limits) {
    Topology topology = TopologySpecs.parse(network).get(0);
    long[] ids = IdOrders.sparse(topology.nodes(), 1);
    return new AutoEngine()
        .check(
            new Configuration(Algorithms.named(algorithm), topology, ids, Conditions.DEFAULT),
            limits);
  }

  @ParameterizedTest
  @CsvSource({
    "hive, hive:1, HOLDS, prove",
    "hive, honeycomb:2, HOLDS, prove",
    "hive-published, honeycomb:2, VIOLATED, hunt"
  })
  @Tag("wide")
  void picksAnEngineThatCanAnswer(
      String algorithm, String network, Verdict verdict, String engine) {
    Result result = check(algorithm, network, Limits.none());
    assertThat(result.verdict()).isEqualTo(verdict);
    assertThat(result.engine()).isEqualTo(engine);
  }

  @Test
  void aHuntThatFindsNothingIsNoPass() {
    Result result = check("lelann", "ring:4", Limits.none().withMaxStates(10));
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.reason())
        .contains("explore: there are more than 10 states")
        .contains("hunt: ")
        .doesNotContain("--timeout");
  }

  @Test
  void askingForEveryStateMeansExplore() {
    Result result = check("hive", "honeycomb:2", Limits.none().unreduced().withMaxStates(100));
    assertThat(result.engine()).isEqualTo("explore");
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void aLargeNetworkIsProvedFirstAndExploredLast() {
    Limits few = Limits.none().withMaxStates(40);
    assertThat(check("chang-roberts", "ring:20", few).reason())
        .startsWith("explore: ")
        .doesNotContain("prove: ");
    assertThat(check("chang-roberts", "ring:21", few).reason())
        .startsWith("prove: ")
        .containsSubsequence("hunt: ", "explore: there are more than 40 states");
  }

  @Test
  void nothingMoreIsTriedOnceTimeIsUp() {
    Result late = check("lelann", "ring:4", Limits.none().withTimeout(Duration.ofSeconds(-1)));
    assertThat(late.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(late.reason()).isEqualTo("explore: " + Reason.OUT_OF_TIME.words());
  }

  @Test
  void theFirstAnswerEndsTheCheck() {
    Set<String> units = new HashSet<>();
    Result result =
        check(
            "chang-roberts",
            "ring:3",
            Limits.none().withProgress((unit, done, total) -> units.add(unit)));
    assertThat(units).containsExactly("states");
    assertThat(result.verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(result.engine()).isEqualTo("explore");
  }

  @Test
  void eachNameMakesItsEngine() {
    assertThat(
            Stream.of(Engines.values()).map(name -> name.create(null).getClass().getSimpleName()))
        .containsExactly("AutoEngine", "Explorer", "Prover", "JpfEngine");
  }

  @Test
  @Tag("wide")
  void aSmallNetworkWithManyStatesIsStillAnswered() {
    Result result = check("manet", "graph:17:0-1", Limits.none());
    assertThat(result.verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(result.figure("states")).isGreaterThan(200_000);
  }
}
