package hustings.verify.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Cut;
import hustings.model.network.Event;
import hustings.model.network.Heal;
import hustings.model.network.Links;
import hustings.model.network.Property;
import hustings.model.network.Terms;
import hustings.verify.Limits;
import hustings.verify.Verdict;
import hustings.verify.trace.Trace;
import hustings.verify.wrong.UnsafeRaft;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs of elections that count on a quorum. */
class QuorumRunsTest {
  private static final Conditions LOSSY = Cases.ALL_START.with(Links.LOSSY).withEarlyTimeouts();
  private static final Budget RESTART = Budget.of(Fault.CRASH, 1).with(Fault.RECOVERY, 1);

  private static List<Run> runs(String algorithm, Conditions conditions, int seeds) {
    Configuration three = Cases.of(algorithm, "complete:3", conditions);
    return Cases.schedules(seeds).stream()
        .map(schedule -> new Simulator(three).schedule(schedule).traced().run())
        .toList();
  }

  @Test
  void aStormOfEveryFaultEndsWithOneLeader() {
    List<Run> runs = runs("raft", LOSSY.with(RESTART), 4);
    assertThat(runs)
        .allMatch(
            run ->
                run.verdict() == Verdict.PASSED && run.leaders().size() == 1 && run.faults() == 2)
        .allMatch(run -> Cases.count(run.trace(), Event.Calm.class) == 1)
        .anyMatch(run -> Cases.count(run.trace(), Event.Deliver.class) < run.messages() - 10);
  }

  @Test
  void aMinorityWhoseTermGrowsDoesNotHoldUpTheRun() {
    Configuration three =
        Cases.of("raft", "complete:3", Cases.ALL_START.with(Budget.of(Fault.CUT, 1)));
    for (Schedule schedule : Cases.schedules(2)) {
      for (long node = 0; node < 3; node++) {
        Cut off = new Cut(List.of(node), List.of((node + 1) % 3, (node + 2) % 3), true);
        Run run =
            new Simulator(three)
                .schedule(schedule)
                .script(List.of(new ScriptedEvent(6, off)))
                .run();
        assertThat(run.verdict()).isEqualTo(Verdict.PASSED);
        assertThat(run.faults()).isEqualTo(1);
        assertThat(run.leaders()).hasSize(1).doesNotContain(three.id((int) node));
      }
    }
  }

  @Test
  void aLivelockIsInconclusiveAndItsCurePasses() {
    List<ScriptedEvent> deaf =
        List.of(new ScriptedEvent(0, new Cut(List.of(1L, 2L), List.of(0L), false)));
    Conditions cut = Cases.ALL_START.with(Budget.of(Fault.CUT, 1));
    Run raft = new Simulator(Cases.of("raft", "complete:3", cut)).script(deaf).run();
    assertThat(raft.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(raft.reason()).contains("no majority kept to one leader");
    assertThat(
            new Simulator(Cases.of("raft-prevote", "complete:3", cut)).script(deaf).run().verdict())
        .isEqualTo(Verdict.PASSED);
  }

  @Test
  void someCutsHealAndSomeStay() {
    assertThat(runs("raft-prevote", Cases.ALL_START.with(Budget.of(Fault.CUT, 1)), 4))
        .allMatch(run -> run.verdict() == Verdict.PASSED)
        .extracting(run -> Cases.count(run.trace(), Heal.class))
        .contains(0L, 1L);
  }

  @Test
  void aHuntKeepsToTheBoundOnTerms() {
    Conditions scope = LOSSY.with(RESTART).with(new Terms(1, 1, 3));
    Configuration wrong =
        Cases.of("raft", "complete:3", scope).with(new UnsafeRaft(UnsafeRaft.Slip.VOTE_NOT_STORED));
    Trace trace = new Hunter(3_000, 1_000_000, 1).check(wrong, Limits.none()).trace();
    assertThat(trace.violation().property()).isEqualTo(Property.ONE_PER_TERM);
    assertThat(trace.violation().detail()).endsWith("in term 1");

    long[] highest = {0};
    Observer storm =
        (outcome, step, world) -> {
          if (world.isStorm() && outcome.reaction() != null) {
            highest[0] = Math.max(highest[0], outcome.reaction().after().state().term());
          }
        };
    Configuration right = Cases.of("raft", "complete:3", scope.with(new Terms(2, 1, 3)));
    for (Schedule schedule : Cases.schedules(3)) {
      assertThat(new Simulator(right).schedule(schedule).observer(storm).run().violation())
          .isNull();
    }
    assertThat(highest[0]).isEqualTo(2);
  }
}
