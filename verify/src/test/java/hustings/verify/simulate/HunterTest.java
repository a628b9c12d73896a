package hustings.verify.simulate;

import static hustings.verify.simulate.Cases.count;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Property;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.explore.Explorer;
import hustings.verify.generated.Feature;
import hustings.verify.generated.Generator;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Trace;
import hustings.verify.wrong.WrongRings;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HunterTest {
  private static Result hunt(Configuration configuration) {
    return new Hunter(300, 100_000, 1).check(configuration, Limits.none());
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "LEADS_ON_SWALLOWING") // Also incomplete.
  void itFindsEachMistakeWithATraceAsShortAsTheExplorers(WrongRings.Mistake mistake) {
    Configuration ring = Cases.wrong(mistake);
    Result result = hunt(ring);
    assertThat(result.violation().property()).isEqualTo(mistake.breaks);
    Result shortest = new Explorer().check(ring, Limits.none().unreduced());
    assertThat(result.trace().events()).hasSizeLessThanOrEqualTo(shortest.trace().events().size());
  }

  @Test
  void theHivesDeadlockTakesOneStarterAndFewSteps() {
    Configuration hive = Cases.of("hive-published", "hive:2", Conditions.DEFAULT);
    Result result = hunt(hive);
    assertThat(result.violation().detail()).contains("72 nodes are undecided");
    assertThat(result.trace().events()).hasSizeLessThan(60);
    assertThat(count(result.trace(), Event.Start.class)).isEqualTo(1);
    assertThat(result.notes()).singleElement().asString().matches("steps 1 to 1?\\d set up .*");
    assertThat(hunt(hive).trace().events()).isEqualTo(result.trace().events());
  }

  @Test
  void seededRunsAlsoFindTheHivesLateMessage() {
    Configuration hive = Cases.of("hive-published", "hive:2", Conditions.DEFAULT);
    Trace late =
        Cases.schedules(20).stream()
            .map(schedule -> new Simulator(hive).schedule(schedule).starters(5).run())
            .filter(run -> run.violation() != null && !run.leaders().isEmpty())
            .findFirst()
            .orElseThrow()
            .trace();
    assertThat(late.violation().detail()).contains("still a candidate");
    assertThat(count(Shrinker.shrink(late), Event.Start.class)).isLessThanOrEqualTo(2);
  }

  @Test
  void itKeepsOnlyTheFaultsThatMatter() {
    Conditions faulty = Conditions.DEFAULT.with(Budget.of(Fault.LOSS, 3).with(Fault.DUPLICATE, 3));
    Configuration ring = Cases.of("chang-roberts", "ring:20", faulty);
    Trace trace = hunt(ring).trace();
    assertThat(trace.events()).hasSize(2);
    assertThat(trace.configuration().conditions()).isEqualTo(faulty);
    assertThat(Replay.run(ring, trace.events())).isEqualTo(trace);
  }

  @Test
  void itFindsTheShortcutsTwoLeaders() {
    Configuration ring =
        Cases.ring(
            Algorithms.named("van-leeuwen-tan-shortcut"),
            Conditions.DEFAULT,
            1,
            2,
            7,
            3,
            4,
            8,
            5,
            6);
    assertThat(hunt(ring).violation().property()).isEqualTo(Property.AGREEMENT);
  }

  @Test
  void findingNothingIsInconclusive() {
    Configuration ring = Cases.of("chang-roberts", "ring:4", Conditions.DEFAULT);
    Result result = hunt(ring);
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.figure("runs")).isEqualTo(300);
    Result late = new Hunter().check(ring, Limits.none().withTimeout(Duration.ofSeconds(-1)));
    assertThat(late.reason()).startsWith("time ran out");
  }

  @Test
  void itAgreesWithTheExplorerOnGeneratedAlgorithms() {
    assertAgrees(Generator.of(Feature.TIMERS, Feature.LINK_NOTICES, Feature.FAULTS));
  }

  @Test
  @Tag("long")
  void itAgreesWhereEveryNodeStartsOnlyTheWinnerKnowsOrNodesBeginWithALeader() {
    assertAgrees(Generator.of(Feature.STARTS_ALL, Feature.TIMERS));
    assertAgrees(
        Generator.of(Feature.STARTS_ALL, Feature.UNANNOUNCED, Feature.OLD_LEADER, Feature.FAULTS));
  }

  private static void assertAgrees(Generator generator) {
    Limits limits = Limits.none().withThreads(1).withMaxStates(3000);
    int wrong = 0;
    int found = 0;
    int right = 0;
    for (int seed = 0; seed < 300; seed++) {
      Configuration configuration = generator.withMaxNodes(3).generate(seed);
      Verdict truth = new Explorer().check(configuration, limits).verdict();
      if (truth == Verdict.HOLDS) {
        right++;
        assertThat(new Hunter(30, 5000, 1).check(configuration, limits).violation()).isNull();
      } else if (truth == Verdict.VIOLATED) {
        wrong++;
        found += new Hunter(100, 5000, 1).check(configuration, limits).trace() == null ? 0 : 1;
      }
    }
    assertThat(right).isGreaterThan(20);
    assertThat(wrong).isGreaterThan(100);
    assertThat(found).isGreaterThan(wrong * 95 / 100);
  }

  @Test
  void itSaysWhenARunCouldNotBeFinishedAndStopsAtItsLimitOfEvents() {
    Configuration counting =
        Cases.ring(new Cases.Relay(Cases.relay().build(), 1, n -> n + 1), Conditions.DEFAULT, 1);
    Result result = new Hunter(300, 500, 1).check(counting, Limits.none());
    assertThat(result.reason()).contains("in one of them, the run had not ended");
    assertThat(result.figure("runs")).isEqualTo(1);
  }
}
