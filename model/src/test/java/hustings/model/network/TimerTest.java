package hustings.model.network;

import static hustings.model.network.Puppet.does;
import static hustings.model.topology.Topologies.path;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.network.Event.Deliver;
import hustings.model.network.Event.Start;
import hustings.model.network.Event.Timeout;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimerTest {
  private final Stage stage =
      new Stage(path(3), Conditions.DEFAULT.with(Budget.of(Fault.CRASH, 1)));

  @Test
  void theEarliestFiresOnceNothingIsInFlight() {
    stage.play(
        new Start(0),
        does(
            out -> {
              out.set("slow", 30);
              out.set("fast", 20);
              out.send(0, "a");
            }));
    assertThat(Clock.timeouts(stage.world)).isEmpty();
    assertThat(Clock.limit(stage.world)).isZero();
    stage.play(new Deliver(1, 0, 0));
    assertThat(Rules.isQuiescent(stage.world)).isFalse();
    assertThat(Rules.allows(stage.world, new Event.Elapse(21))).isFalse();
    stage.play(new Event.Elapse(20));
    assertThat(Rules.allows(stage.world, new Timeout(0, "slow"))).isFalse();
    stage.play(new Timeout(0, "fast"), does(out -> out.set("next", 15)));
    assertThat(stage.puppet.lastInput).isEqualTo("timeout fast");
    assertThat(Clock.limit(stage.world)).isEqualTo(10);
    stage.play(new Event.Elapse(10));
    assertThat(Clock.timeouts(stage.world)).containsExactly(new Timeout(0, "slow"));
    stage.play(new Timeout(0, "slow"), does(out -> out.cancel("next")));
    assertThat(stage.world.actor(0).timers()).isEmpty();
    assertThat(Rules.isQuiescent(stage.world)).isTrue();
  }

  @Test
  void timersDueTogetherFireInAnyOrder() {
    stage.play(
        new Start(0),
        does(
            out -> {
              out.set("b", 5);
              out.set("a", 0);
              out.set("a", 5);
            }));
    stage.play(new Start(2), does(out -> out.set("a", 5)));
    stage.play(new Event.Elapse(5));
    assertThat(stage.events())
        .containsSubsequence(new Timeout(0, "a"), new Timeout(0, "b"), new Timeout(2, "a"));
  }

  @Test
  void earlyTimersFireWhateverIsInFlight() {
    Stage early = new Stage(path(2), Conditions.DEFAULT.withEarlyTimeouts());
    early.play(
        new Start(0),
        does(
            out -> {
              out.set("a", 1);
              out.set("b", 99);
              out.send(0, "m");
            }));
    assertThat(Clock.timeouts(early.world))
        .containsExactly(new Timeout(0, "a"), new Timeout(0, "b"));
    early.play(new Deliver(1, 0, 0));
    assertThat(Clock.limit(early.world)).as("no time is kept").isZero();
    early.play(new Event.Calm());
    assertThat(early.world.actor(0).timers())
        .as("at any phase")
        .containsExactly(new Timer("a", 0, 1, 0), new Timer("b", 0, 99, 0));
    early.play(new Timeout(0, "a"), does(out -> out.set("a", 7)));
    assertThat(Rules.allows(early.world, new Timeout(0, "a"))).isFalse();
  }

  @Test
  void aCrashTakesTheNodesTimersWithIt() {
    stage.play(new Start(0), does(out -> out.set("t", 5)));
    stage.play(new Crash(0));
    assertThat(stage.world.pendingTimers()).isZero();
  }

  @Test
  void aNonsenseDelayIsTheHandlersFault() {
    assertThat(stage.play(new Start(0), does(out -> out.set("t", -1))).detail())
        .contains("negative delay");
    assertThat(stage.play(new Start(1), does(out -> out.setPeriodic("t", 0))).detail())
        .contains("positive period");
  }

  @Test
  void aPeriodicTimerSetsItselfAgainForEver() {
    stage.play(new Start(0), does(out -> out.setPeriodic("beat", 5)));
    Snapshot first = stage.world.snapshot();
    stage.play(new Event.Elapse(5));
    stage.play(new Timeout(0, "beat"));
    assertThat(stage.world.snapshot()).isEqualTo(first);
  }

  @Test
  void aTiedTimerMayFireBeforeOrAfterADelivery() {
    stage.play(new Start(0), does(out -> out.set("t", 5)));
    stage.play(new Start(1), does(out -> out.set("t", 5)));
    stage.play(new Event.Elapse(5));
    stage.play(new Timeout(0, "t"), Puppet.sends(0, "vote for me"));
    assertThat(stage.events()).contains(new Deliver(1, 0, 0), new Timeout(1, "t"));
  }

  @Test
  void aMessageArrivesWithinTheDelay() {
    Stage slow = new Stage(path(2), Conditions.DEFAULT.with(Timing.PUNCTUAL.withDelay(3)));
    slow.play(
        new Start(0),
        does(
            out -> {
              out.set("t", 9);
              out.send(0, "a");
            }));
    slow.play(new Event.Elapse(2));
    assertThat(Clock.limit(slow.world)).isEqualTo(1);
    slow.play(new Deliver(1, 0, 0));
    assertThat(Clock.limit(slow.world)).isEqualTo(7);
  }

  @Test
  void driftWidensATimerBothWays() {
    Stage drifting = new Stage(path(2), Conditions.DEFAULT.with(Timing.PUNCTUAL.withDrift(10)));
    drifting.play(new Start(0), does(out -> out.set("t", 15)));
    assertThat(drifting.world.actor(0).timers()).containsExactly(new Timer("t", 1350, 1650, 0));
  }

  @Test
  void theOutcomesOfCoinsAndRangesFollowOneAnother() {
    Stage coarse =
        new Stage(
            path(2), Conditions.DEFAULT.with(Timing.PUNCTUAL.with(new TimeGrid(50, 50, false))));
    coarse.puppet.move =
        does(
            out -> {
              if (out.choose(2) == 1) {
                out.set("t", 150, 300);
              }
            });
    List<List<Long>> outcomes = new ArrayList<>();
    for (Event event = new Start(0); event != null; ) {
      Outcome outcome = coarse.world.copy().apply(event);
      outcomes.add(outcome.reaction().choices().values());
      event = outcome.alternative();
    }
    assertThat(outcomes)
        .containsExactly(
            List.of(0L),
            List.of(1L, 150L),
            List.of(1L, 200L),
            List.of(1L, 250L),
            List.of(1L, 300L));
  }

  /** A search must stop at each moment at which something other than a timer can happen. */
  @Test
  void timeLeapsToTheNextTimerOnlyIfNothingCanComeBetween() {
    Conditions gridded = Conditions.DEFAULT.with(Timing.PUNCTUAL.with(new TimeGrid(2, 2, false)));
    Conditions alone = gridded.with(Starters.of(0));
    assertThat(ticksAfterSetting(alone, 10)).isEqualTo(10);
    assertThat(ticksAfterSetting(gridded, 10)).as("a start").isEqualTo(2);
    assertThat(ticksAfterSetting(alone.with(Budget.of(Fault.CRASH, 1)), 10)).isEqualTo(2);
    assertThat(ticksAfterSetting(alone.with(Links.LOSSY), 10)).as("the calm").isEqualTo(2);
    assertThat(Clock.next(new TimeGrid(2, 2, false), 10, 0, false))
        .as("a timer that may fire")
        .isEqualTo(2);
  }

  private static long ticksAfterSetting(Conditions conditions, long ticks) {
    Stage stage = new Stage(path(2), conditions);
    stage.play(new Start(0), does(out -> out.set("wait", ticks)));
    return Clock.next(stage.world);
  }
}
