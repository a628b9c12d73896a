package hustings.verify.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.HaltException;
import hustings.model.InvalidInputException;
import hustings.model.Winner;
import hustings.model.network.Damage;
import hustings.model.network.Property;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.auto.Engines;
import hustings.verify.wrong.WrongRings;
import hustings.verify.wrong.WrongRings.Mistake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ElectionTest {
  private static final Path ROOT = Path.of(System.getProperty("hustings.root"));

  private final Election ring = Election.named("chang-roberts").on("ring:3").ids(1, 2, 3);
  private final Election wrong =
      Election.of(new WrongRings(Mistake.LEADS_ON_SWALLOWING)).on("ring:3").ids(1, 2, 3);

  @Test
  void aCorrectElectionPassesAndASettingChangesOnlyItsCopy() {
    ring.losses(1).assertViolates(Property.COMPLETION);
    assertThat(ring.unorderedLinks().duplicates(1).assertHolds().scope())
        .contains("unordered links", "1 duplicate");
    assertThat(ring.assertHolds().scope()).contains("fifo links", "no faults");
    assertThat(ring.assertRuns().leaders()).containsExactly(3L);
  }

  @Test
  void theTimingIsInTheScope() {
    assertThat(Election.named("bully").on("complete:1").delay(3).assertHolds().scope())
        .contains("messages take up to 3");
  }

  @Test
  void aFailureTellsTheTrace() {
    assertThatThrownBy(wrong::assertHolds)
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("expected holds", " starts", "agreement is violated");
    assertThatThrownBy(wrong::assertRuns)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("agreement is violated");
    assertThatThrownBy(() -> wrong.assertConformsTo("chang-roberts"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("expected: ", "got: ", " starts");
    assertThatThrownBy(() -> wrong.assertViolates(Property.TERMINATION))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("agreement is violated");
    assertThatThrownBy(() -> ring.assertViolates(Property.AGREEMENT))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("verdict is holds");
  }

  @Test
  void inconclusiveNeverPasses(@TempDir Path folder) throws IOException {
    Election cut = ring.engine(Engines.EXPLORE).maxStates(2);
    assertThat(cut.check().verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThatThrownBy(cut::assertHolds)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("inconclusive");
    Path log =
        Files.writeString(
            folder.resolve("log"), "{\"type\":\"init\",\"version\":1,\"id\":1,\"peers\":[1,1]}");
    assertThatThrownBy(() -> ring.assertExplains(List.of(log)))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("unfinished");
  }

  @Test
  void aProgramIsCheckedRunAndCompared() {
    Election correct = program("correct").like("chang-roberts").on("ring:2");
    correct.assertHolds();
    assertThat(correct.ids(4, 9).assertRuns().leaders()).containsExactly(9L);
    assertThat(correct.assertConformsTo("chang-roberts").verdict()).isEqualTo(Verdict.HOLDS);
    program("minimum").winner(Winner.MAX).on("ring:2").assertViolates(Property.VALIDITY);
    assertThatThrownBy(() -> Election.program("exit 3").on("ring:2").assertHolds())
        .isInstanceOf(HaltException.class)
        .hasMessageContaining("status 3");
  }

  @Test
  void settingsThatMakeNoSenseAreRefused() {
    assertThatThrownBy(() -> ring.like("lelann")).isInstanceOf(InvalidInputException.class);
    assertThatThrownBy(() -> ring.winner(Winner.MIN)).isInstanceOf(InvalidInputException.class);
    assertThatThrownBy(() -> ring.ids("all").assertRuns())
        .hasMessageContaining("one configuration");
  }

  private static Election program(String variant) {
    return Election.program(
        "python3 '" + ROOT.resolve("src/test/resources/programs/ring.py") + "' " + variant);
  }

  @Test
  void everySettingSurvivesTheOnesAfterIt() {
    Election everything =
        Election.named("bully")
            .timeout(Duration.ofSeconds(-1))
            .engine(Engines.EXPLORE)
            .on(Topologies.complete(3))
            .ids(5, 6, 7)
            .starters(Starters.of(1))
            .damage(Damage.crashedNode(0))
            .earlyTimeouts()
            .unorderedLinks()
            .changes(5)
            .recoveries(4)
            .crashes(3)
            .duplicates(2)
            .losses(1)
            .drift(9);
    Result result = everything.check();
    assertThat(result.reason()).isEqualTo(Reason.OUT_OF_TIME.words());
    assertThat(result.scope())
        .isEqualTo(
            "bully on complete:3; ids 5,6,7; starters 1; unordered links; messages take no time;"
                + " timers drift by up to 9%; timers may fire at any time, until the calm;"
                + " up to 1 loss; up to 2 duplicates; up to"
                + " 3 crashes; up to 4 recoveries; up to 5 changes; already crashed: node 0");
  }

  @Test
  void aProgramThatNeverRepliesIsGivenUpOn() {
    Election silent = Election.program("cat > /dev/null").replyTimeout(Duration.ofMillis(50));
    assertThatThrownBy(silent.on("ring:1")::check).hasMessageContaining("no reply within 0.05 s");
  }

  @Test
  void conformTakesItsScopeFromTheSettings() {
    Election same = Election.named("chang-roberts");
    Function<Election, String> scope =
        election -> election.assertConformsTo("chang-roberts").scope();
    assertThat(scope.apply(same.on("ring:2"))).contains("on ring:2;", "1 duplicate (to 2 nodes)");
    assertThat(scope.apply(same.on("ring:2").losses(1)))
        .contains("up to 1 loss")
        .doesNotContain("duplicate");
    assertThat(scope.apply(same.on("ring:2").starters(Starters.ALL))).contains("all nodes start");
    assertThat(scope.apply(same.ids(1, 2))).contains("on ring:2; ids 1,2");
  }
}
