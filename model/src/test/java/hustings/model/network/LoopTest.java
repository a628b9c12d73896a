package hustings.model.network;

import static hustings.model.network.Puppet.does;
import static hustings.model.network.Puppet.holds;
import static hustings.model.network.Puppet.sends;
import static hustings.model.topology.Topologies.complete;
import static hustings.model.topology.Topologies.path;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Leadership;
import hustings.model.Winner;
import hustings.model.network.Event.Deliver;
import hustings.model.network.Event.Elapse;
import hustings.model.network.Event.Start;
import hustings.model.network.Event.Timeout;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replaying a counterexample, and ending a long run, both rest on what a loop is taken to show. */
class LoopTest {
  private static final Puppet.Move BEATS = does(out -> out.setPeriodic("beat", 1));

  private Stage stage;
  private Loop loop;

  private void begin(Leadership leadership, Conditions conditions) {
    stage =
        new Stage(
            Stage.spec().winner(Winner.ANY).leadership(leadership),
            complete(3),
            conditions.with(Starters.ALL).with(Terms.USUAL));
    for (int node = 0; node < 3; node++) {
      stage.play(
          new Start(node),
          (self, state, out) -> holds(10).run(self, BEATS.run(self, state, out), out));
    }
  }

  private void play(Event event, Puppet.Move move) {
    stage.play(event, move);
    loop.saw(stage.outcome);
  }

  /** Two beats, in which the nodes from one on follow another leader and then the first again. */
  private Violation wavering(int from) {
    loop = new Loop(stage.world, 0);
    for (long leader : List.of(20, 10)) {
      play(new Elapse(1), Puppet.NOTHING);
      for (int node = 0; node < 3; node++) {
        play(new Timeout(node, "beat"), node < from ? Puppet.NOTHING : holds(leader, node));
      }
    }
    return loop.violation();
  }

  @Test
  void aMinorityMayWaverUnderTermsAndAMajorityMayNot() {
    begin(Leadership.PER_TERM, Conditions.DEFAULT);
    assertThat(wavering(1)).as("in the storm").isNull();
    stage.play(new Event.Calm());
    assertThat(wavering(3)).isNull();
    assertThat(wavering(2)).isNull();
    assertThat(wavering(1).detail())
        .isEqualTo(
            "no majority keeps to one leader: node 1 (id 20) keeps changing its mind, from leader 10 to leader 20;"
                + " steps 1 to 8 end in the state they began in, so they can repeat for ever");
  }

  @Test
  void withoutTermsNobodyMayWaver() {
    begin(Leadership.EXCLUSIVE, Conditions.DEFAULT);
    assertThat(wavering(3)).isNull();
    assertThat(wavering(2).property()).isEqualTo(Property.SETTLING);
    assertThat(loop.isRandom()).isFalse();
  }

  @Test
  void aLoopThatKeepsOneMessageWaitingIsNotFair() {
    stage = new Stage(Stage.spec().eventual(), path(3), Conditions.DEFAULT);
    stage.play(new Start(1), does(out -> out.sendAll("ball")));
    loop = new Loop(stage.world, 0);
    play(new Deliver(0, 0, 0), sends(0, "ball"));
    play(new Deliver(1, 0, 0), sends(0, "ball"));
    assertThat(loop.violation()).isNull();
    play(new Deliver(2, 0, 0), does(out -> out.send(out.choose(2), "ball")));
    play(new Deliver(1, 1, 0), sends(1, "ball"));
    assertThat(loop.violation().property()).isEqualTo(Property.TERMINATION);
    assertThat(loop.violation().nodes()).containsExactly(0, 1, 2);
    assertThat(loop.isRandom()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void roundsAndTimeMayNotShutEachOtherOut(boolean roundsFirst) {
    stage =
        new Stage(
            Stage.spec().eventual().rounds(),
            path(2),
            Conditions.DEFAULT.with(Starters.ALL).with(Timing.PUNCTUAL.withDelay(5)));
    stage.play(
        new Start(0),
        (self, state, out) ->
            sends(0, "ball")
                .run(self, does(timers -> timers.set("wait", 5)).run(self, state, out), out));
    stage.play(new Start(1));
    assertThat(Obligation.at(stage.world, Obligation.TIME.node())).containsExactly(Obligation.TIME);
    assertThat(Obligation.in(stage.world))
        .containsExactlyInAnyOrder(Obligation.ROUND, Obligation.TIME);
    loop = new Loop(stage.world, 0);
    for (boolean round : List.of(roundsFirst, !roundsFirst)) {
      assertThat(loop.violation()).isNull();
      play(round ? new Event.NextRound() : new Elapse(1), Puppet.NOTHING);
      while (stage.world.globals().turn() != Globals.BETWEEN_ROUNDS) {
        Event next = stage.events().get(0);
        play(next, next instanceof Deliver ? sends(0, "ball") : Puppet.NOTHING);
      }
    }
    assertThat(loop.violation().property()).isEqualTo(Property.COMPLETION);
  }
}
