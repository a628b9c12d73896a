package hustings.model.network;

import static hustings.model.network.Conditions.DEFAULT;
import static hustings.model.network.Puppet.holds;
import static hustings.model.network.Puppet.sends;
import static hustings.model.topology.Topologies.path;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.Knowledge;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Event.Deliver;
import hustings.model.network.Event.Start;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

/** Elections that announce nothing, in which every node starts, or that replace an old leader. */
class DeclarationsTest {
  private static final Conditions ONE_CRASH =
      DEFAULT.with(Budget.of(Fault.CRASH, 1).with(Fault.RECOVERY, 1));
  private static final Conditions ALL_START = DEFAULT.with(Starters.ALL);
  private static final Puppet.Move STANDS =
      (self, state, out) -> new Puppet.State(state.leader(), true);

  private static Stage unannounced(Conditions conditions) {
    return new Stage(Stage.spec().announces(false).winner(Winner.ANY), path(2), conditions);
  }

  private static Violation ending(Puppet.Move first, Puppet.Move second) {
    Stage stage = unannounced(ALL_START);
    stage.play(new Start(0), first);
    return stage.play(new Start(1), second);
  }

  @Test
  void withoutAnnouncementsExactlyTheWinnerMustKnow() {
    assertThat(ending(Puppet.NOTHING, holds(20))).isNull();
    assertThat(ending(STANDS, holds(20))).isNull();
    assertThat(ending(holds(20), holds(20))).isNull();
    assertThat(ending(STANDS, STANDS).detail()).contains("nobody elected");
    assertThat(ending(holds(10), holds(20)).property()).isEqualTo(Property.AGREEMENT);
    assertThat(ending(holds(20), Puppet.NOTHING).detail()).endsWith("(id 20) knows no leader");
    assertThat(
            ending(
                    Puppet.NOTHING,
                    (self, state, out) -> new Puppet.State(OptionalLong.of(20), true))
                .detail())
        .endsWith("(id 20) is still a candidate");
  }

  @Test
  void anUnannouncedFinalLeaderMayCrashButMustNotComeBackIgnorant() {
    Stage stage = unannounced(ONE_CRASH.with(Starters.ALL));
    stage.play(new Start(0));
    stage.play(new Start(1), holds(20));
    stage.play(new Crash(1));
    assertThat(stage.play(new Deliver(0, 0, 0))).isNull();
    stage.play(new Recover(1));
    stage.play(new Start(1));
    assertThat(stage.play(new Deliver(0, 0, 0)).property()).isEqualTo(Property.COMPLETION);
  }

  @Test
  void oneComponentsWinnerDoesNotExcuseAnother() {
    Stage stage = unannounced(ONE_CRASH.with(Damage.downLink(0)));
    stage.play(new Start(1), holds(20));
    stage.play(new Crash(1));
    assertThat(stage.play(new Start(0)).property()).isEqualTo(Property.COMPLETION);
  }

  @Test
  void anAwaitedStartMayComeLateButMustCome() {
    Stage stage = new Stage(Stage.spec().startsAll(), path(2), DEFAULT);
    stage.play(new Start(0), sends(0, "a"));
    assertThat(stage.events()).containsExactly(new Start(1), new Deliver(1, 0, 0));
    assertThat(stage.play(new Deliver(1, 0, 0))).isNull();
    assertThat(Rules.isQuiescent(stage.world)).isFalse();
    assertThat(Obligation.in(stage.world)).containsExactly(new Obligation(1, Input.START));
    assertThat(stage.play(new Start(1)).property()).isEqualTo(Property.COMPLETION);
  }

  @Test
  void listedStartersGoFirstAndAllButAFailedLeaderFollow() {
    Conditions conditions = DEFAULT.with(Starters.of(2)).with(Damage.failedLeader(0));
    Stage stage =
        new Stage(Stage.spec().startsAll().knows(Knowledge.FAILED_LEADER), path(3), conditions);
    assertThat(stage.events()).containsExactly(new Start(2));
    stage.play(new Start(2));
    assertThat(stage.events()).containsExactly(new Start(1));
    assertThat(new Stage(Stage.spec().startsAll().rounds(), path(2), DEFAULT).world.owedStarts())
        .isEqualTo(2);
  }

  @Test
  void aNodeThatRecoversOrJoinsStartsInItsOwnTimeToo() {
    Conditions conditions =
        DEFAULT
            .with(Budget.of(Fault.RECOVERY, 1).with(Fault.CHANGE, 1))
            .with(new Damage(List.of(), List.of(0), List.of(2), List.of()));
    Stage stage = new Stage(Stage.spec().startsAll(), path(3), conditions);
    assertThat(stage.world.awaitedStarts()).isOne();
    stage.play(new Recover(0));
    stage.play(new Join(2, 1));
    assertThat(stage.world.awaitedStarts()).isEqualTo(3);
  }

  private static Stage believing(long leader, Spec.Builder spec, Conditions conditions) {
    Puppet puppet = new Puppet(spec);
    puppet.oldLeader = OptionalLong.of(leader);
    return new Stage(puppet, path(3), conditions);
  }

  @Test
  void anOldLeaderIsJudgedOnlyAfterAnElection() {
    for (Spec.Builder spec : List.of(Stage.spec(), Stage.spec().eventual())) {
      Stage stage = believing(10, spec, ONE_CRASH);
      assertThat(stage.play(new Crash(0))).isNull();
      assertThat(stage.play(new Deliver(1, 0, 0))).isNull();
      assertThat(Referee.hasElected(stage.world)).isFalse();
      assertThat(stage.play(new Start(2), sends(0, "a"))).isNull();
      assertThat(stage.play(new Deliver(1, 1, 0)).detail()).endsWith("10, which has failed");
    }
  }

  @Test
  void anOldLeaderMayBeReplacedOnceAndByEveryNode() {
    Stage stage = believing(10, Stage.spec().winner(Winner.ANY).lateStarts(), DEFAULT);
    assertThat(stage.play(new Start(0))).isNull();
    assertThat(
            stage.play(
                new Start(2),
                (self, state, out) ->
                    holds(30).run(self, sends(0, "a", "b").run(self, state, out), out)))
        .isNull();
    assertThat(stage.play(new Deliver(1, 1, 0), holds(30))).isNull();
    assertThat(stage.play(new Deliver(1, 1, 0)).property()).isEqualTo(Property.AGREEMENT);
    assertThat(stage.play(new Start(1), holds(10)).property()).isEqualTo(Property.STABILITY);
  }

  @Test
  void anOldLeaderOutlivesItsCrashOnlyIfAnElectionHadKeptIt() {
    Stage kept = believing(30, Stage.spec(), ONE_CRASH);
    kept.play(new Start(0));
    kept.play(new Crash(2));
    assertThat(kept.play(new Deliver(1, 1, 0))).isNull();

    Stage later = believing(30, Stage.spec(), ONE_CRASH);
    later.play(new Crash(2));
    later.play(new Start(0));
    assertThat(later.play(new Deliver(1, 1, 0)).property()).isEqualTo(Property.VALIDITY);

    Stage wrong = believing(10, Stage.spec(), ONE_CRASH);
    wrong.play(new Start(1), sends(0, "a"));
    wrong.play(new Crash(0));
    assertThat(wrong.play(new Deliver(1, 0, 0)).property()).isEqualTo(Property.VALIDITY);
  }
}
