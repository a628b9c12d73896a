package hustings.model.network;

import static hustings.model.network.Puppet.does;
import static hustings.model.topology.Topologies.path;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.network.Event.Deliver;
import hustings.model.network.Event.Start;
import hustings.model.network.Event.Timeout;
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
    assertThat(Rules.timeouts(stage.world)).isEmpty();
    stage.play(new Deliver(1, 0, 0));
    assertThat(Rules.isQuiescent(stage.world)).isFalse();
    assertThat(Rules.allows(stage.world, new Timeout(0, "slow"))).isFalse();
    stage.play(new Timeout(0, "fast"), does(out -> out.set("next", 15)));
    assertThat(stage.puppet.lastInput).isEqualTo("timeout fast");
    // Time has passed: 10 is left of the slow timer.
    assertThat(Rules.timeouts(stage.world)).containsExactly(new Timeout(0, "slow"));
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
    assertThat(Rules.timeouts(early.world))
        .containsExactly(new Timeout(0, "a"), new Timeout(0, "b"));
  }

  @Test
  void aPeriodicTimerRunsOutOfBeatsUntilAFaultRenewsThem() {
    stage.play(new Start(0), does(out -> out.setPeriodic("beat", 5)));
    stage.play(new Timeout(0, "beat"), does(out -> out.setPeriodic("beat", 5)));
    stage.play(new Timeout(0, "beat"));
    assertThat(Rules.isQuiescent(stage.world)).isTrue();
    stage.play(new Crash(2));
    stage.play(new Deliver(1, 1, 0));
    assertThat(Rules.timeouts(stage.world)).containsExactly(new Timeout(0, "beat"));
  }

  @Test
  void aLossRenewsBeatsToTheNumberAskedFor() {
    Stage lossy =
        new Stage(path(2), Conditions.DEFAULT.withBeats(3).with(Budget.of(Fault.LOSS, 1)));
    lossy.play(new Start(0), does(out -> out.setPeriodic("retry", 5)));
    lossy.play(new Timeout(0, "retry"), Puppet.sends(0, "a"));
    assertThat(lossy.world.actor(0).timers().get(0).beats()).isEqualTo(2);
    lossy.play(new Lose(1, 0, 0));
    assertThat(lossy.world.actor(0).timers().get(0).beats()).isEqualTo(3);
  }

  @Test
  void cancellingGainsNoBeats() {
    stage.play(
        new Start(0),
        does(
            out -> {
              out.setPeriodic("beat", 5);
              out.set("again", 7);
            }));
    stage.play(new Timeout(0, "beat"), does(out -> out.cancel("beat")));
    assertThat(stage.world.pendingTimers()).isEqualTo(1);
    stage.play(new Timeout(0, "again"), does(out -> out.setPeriodic("beat", 5)));
    stage.play(new Timeout(0, "beat"));
    assertThat(Rules.isQuiescent(stage.world)).isTrue();
  }

  @Test
  void aWatchdogThatEveryBeatPutsOffNeverFires() {
    stage.play(new Start(0), does(out -> out.setPeriodic("beat", 5)));
    stage.play(new Start(1), does(out -> out.setPeriodic("watchdog", 8)));
    for (int beat = 0; beat < Conditions.USUAL_BEATS; beat++) {
      stage.play(new Timeout(0, "beat"), Puppet.sends(0, "alive"));
      stage.play(new Deliver(1, 0, 0), does(out -> out.setPeriodic("watchdog", 8)));
    }
    assertThat(Rules.isQuiescent(stage.world)).isTrue();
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
}
