package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Winner;
import hustings.model.network.Configuration;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.generated.Feature;
import hustings.verify.generated.Generator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * On generated algorithms, many of them wrong, under every link and fault model: the engine agrees
 * with brute force, with itself on several threads, and with itself reduced.
 */
class ExplorerAgreementTest {
  private static final Limits REDUCED = Limits.none().withThreads(1).withMaxStates(2000);
  private static final Limits UNREDUCED = REDUCED.unreduced();

  static Stream<List<Feature>> models() {
    return Stream.of(
        List.of(),
        List.of(Feature.ONE_WAY_RING),
        List.of(Feature.EVENTUAL),
        List.of(Feature.TIMERS),
        List.of(Feature.FAULTS),
        List.of(Feature.ONE_WAY_RING, Feature.FAULTS),
        List.of(Feature.FAULTS, Feature.LINK_NOTICES, Feature.EVENTUAL),
        List.of(Feature.FAULTS, Feature.LINK_NOTICES, Feature.TIMERS),
        List.of(Feature.STARTS_ALL),
        List.of(Feature.STARTS_ALL, Feature.TIMERS),
        List.of(Feature.UNANNOUNCED),
        List.of(Feature.OLD_LEADER),
        List.of(Feature.OLD_LEADER, Feature.EVENTUAL),
        List.of(Feature.FAULTS, Feature.STARTS_ALL, Feature.UNANNOUNCED, Feature.OLD_LEADER));
  }

  @ParameterizedTest
  @MethodSource("models")
  @Tag("wide")
  void allWaysOfSearchingAgree(List<Feature> features) {
    Map<Verdict, Integer> verdicts = compare(features, 0, 200);
    assertThat(verdicts.get(Verdict.HOLDS)).isGreaterThan(10);
    assertThat(verdicts.get(Verdict.VIOLATED)).isGreaterThan(50);
  }

  @Test
  @Tag("long")
  void allWaysOfSearchingAgreeOnManyMore() {
    models()
        .forEach(
            features ->
                assertThat(compare(features, 200, 2000))
                    .containsKeys(Verdict.HOLDS, Verdict.VIOLATED));
  }

  /** Few enough cases to run against every mutant of the engine. */
  @ParameterizedTest
  @MethodSource("models")
  void allWaysOfSearchingAgreeOnAFew(List<Feature> features) {
    assertThat(compare(features, 5000, 5012)).containsKey(Verdict.VIOLATED);
  }

  private static Map<Verdict, Integer> compare(List<Feature> features, int firstSeed, int endSeed) {
    Generator generator =
        Generator.of(features.toArray(Feature[]::new))
            .withWinners(Winner.values())
            .withMaxNodes(features.contains(Feature.FAULTS) ? 3 : 4);
    Map<Verdict, Integer> verdicts = new EnumMap<>(Verdict.class);
    for (int seed = firstSeed; seed < endSeed; seed++) {
      Configuration configuration = generator.generate(seed);
      Result full = onOneThreadAndThree(configuration, UNREDUCED);
      Result reduced = onOneThreadAndThree(configuration, REDUCED);
      verdicts.merge(full.verdict(), 1, Integer::sum);
      if (!wasCutOff(full)) {
        assertReductionKeepsTheVerdict(configuration, full, reduced);
        assertMatchesBruteForce(configuration, full, features.contains(Feature.TIMERS));
      }
    }
    return verdicts;
  }

  private static boolean wasCutOff(Result result) {
    return result.verdict() == Verdict.INCONCLUSIVE
        && !result.reason().contains("no node ever started");
  }

  private static Result onOneThreadAndThree(Configuration configuration, Limits limits) {
    Result alone = new Explorer().check(configuration, limits);
    Result shared =
        new Explorer(new Thresholds(0, Thresholds.USUAL.renaming(), Thresholds.USUAL.luck()))
            .check(configuration, limits.withThreads(3));
    assertThat(shared.verdict()).as("%s", configuration.algorithm()).isEqualTo(alone.verdict());
    assertThat(shared.figures()).as("%s", configuration.algorithm()).isEqualTo(alone.figures());
    return alone;
  }

  private static void assertReductionKeepsTheVerdict(
      Configuration configuration, Result full, Result reduced) {
    assertThat(reduced.verdict()).as("%s", configuration.algorithm()).isEqualTo(full.verdict());
    if (full.trace() != null && !full.trace().loops() && !reduced.trace().loops()) {
      assertThat(reduced.trace().events()).hasSameSizeAs(full.trace().events());
    }
    if (full.verdict() == Verdict.HOLDS) {
      assertThat(reduced.figure("states")).isLessThanOrEqualTo(full.figure("states"));
    }
  }

  /** With timers the engine skips idle moments, so only its verdict can be compared. */
  private static void assertMatchesBruteForce(
      Configuration configuration, Result full, boolean timers) {
    String name = configuration.algorithm().toString();
    BruteForce plain =
        new BruteForce(configuration, (int) full.figure("states") * (timers ? 4 : 1) + 1);
    if (full.trace() == null) {
      assertThat(plain.broken).as(name).isEmpty();
      assertThat(full.verdict())
          .as(name)
          .isEqualTo(plain.engaged ? Verdict.HOLDS : Verdict.INCONCLUSIVE);
    } else if (plain.whole || !(timers || full.trace().loops())) {
      assertThat(plain.broken).as(name).contains(full.violation().property().label());
    }
    if (!timers && full.trace() == null) {
      assertThat(full.figures())
          .as(name)
          .isEqualTo(
              Map.of("states", (long) plain.states(), "transitions", (long) plain.transitions));
    } else if (!timers && !full.trace().loops()) {
      assertThat(full.trace().events()).as(name).hasSize(plain.shortest);
    }
  }
}
