package hustings.verify.scope;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Conditions;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.api.Election;
import hustings.verify.auto.Engines;
import hustings.verify.request.CheckJob;
import hustings.verify.wrong.WrongRings;
import hustings.verify.wrong.WrongRings.Mistake;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a check with no options covers. */
class DefaultScopeTest {
  private static Stream<Algorithm<?, ?>> builtIn(boolean flawed) {
    return Algorithms.all().stream().filter(each -> each.spec().flaw().isPresent() == flawed);
  }

  private static CheckJob job(String name, ScopeOptions options, Limits limits) {
    Algorithm<?, ?> algorithm = Algorithms.named(name);
    return CheckJob.of(
        algorithm,
        algorithm.spec().networks(),
        options,
        Engines.AUTO,
        null,
        engine -> engine,
        limits);
  }

  @Test
  void theFlawedAlgorithmsAreViolated() {
    assertThat(builtIn(true).map(each -> Election.of(each).check().verdict()))
        .hasSize(4)
        .containsOnly(Verdict.VIOLATED);
  }

  @Test
  @Tag("long")
  void theCorrectAlgorithmsHold() {
    assertThat(builtIn(false).map(each -> Election.of(each).check().verdict()))
        .hasSizeGreaterThan(11)
        .containsOnly(Verdict.HOLDS);
  }

  @ParameterizedTest
  @EnumSource(Mistake.class)
  void aMistakeShowsOnASmallRing(Mistake mistake) {
    Result result = Election.of(new WrongRings(mistake)).check();
    assertThat(result.verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(result.trace().configuration().nodes()).isLessThan(4);
  }

  @Test
  void theResultSaysWhatWasCoveredAndWhatWasSampled() {
    Result result = Election.named("chang-roberts").assertHolds();
    assertThat(result.scope())
        .contains("rings of every size; every id assignment", "unordered links", "1 duplicate");
    assertThat(Election.named("peterson").assertHolds().scope())
        .contains("ring:1..7; every id assignment");
    assertThat(result.notes()).anyMatch(note -> note.matches("beyond the scope.*to 32 nodes"));
  }

  @Test
  void thePlanDoesNotDependOnTheThreads() {
    assertThat(job("lelann", ScopeOptions.NONE, Limits.none().withThreads(1)).identity())
        .isEqualTo(job("lelann", ScopeOptions.NONE, Limits.none().withThreads(3)).identity());
  }

  @Test
  void anOptionTurnsOffTheFaultsAndTheSamplesButNotTheIds() {
    Election election = Election.named("chang-roberts");
    for (Election narrowed :
        List.of(election.on("ring:3"), election.ids("ranks"), election.losses(0))) {
      Result result = narrowed.assertHolds();
      assertThat(result.scope()).doesNotContain("duplicate");
      assertThat(result.counts()).doesNotContainKey(Figure.SAMPLES);
      assertThat(result.figure("configurations")).isGreaterThan(1);
    }
    assertThat(Election.named("manet-published").on("path:3").changes(1).check().verdict())
        .isEqualTo(Verdict.VIOLATED);
  }

  @Test
  void aNetworkThatIsTooLargeForSeveralOrdersGetsOne() {
    ScopeOptions large =
        new ScopeOptions(NetworkList.of("hive:2"), null, Conditions.DEFAULT, Set.of(), false);
    assertThat(job("hive", large, Limits.none()).size()).isEqualTo(1);
  }

  @Test
  void theIdsExposeMistakes() {
    Indexed<long[]> orders = AwkwardIds.ALL.orders(2, false);
    assertThat(LongStream.range(0, orders.size()).mapToObj(orders::get).map(Arrays::toString))
        .contains("[0, 2]", "[9, 10]", "[10, 9]", "[2048, 1024]", "[4294967303, 8589934599]")
        .hasSize(8);
    assertThat(IdOrders.parse("ranks").orders(3, true).get(0)).containsExactly(0, 1, 2);
  }
}
