package hustings.model.network;

import static hustings.model.network.Puppet.holds;
import static hustings.model.network.Puppet.sends;
import static hustings.model.topology.Topologies.path;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.Knowledge;
import hustings.model.Leadership;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Event.Deliver;
import hustings.model.network.Event.Start;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefereeTest {
  /** A path of three on which node 0 has started and a message is in flight, so it is not quiet. */
  private static Stage busy(Spec.Builder spec, Conditions conditions) {
    Stage stage = new Stage(spec, path(3), conditions);
    assertThat(stage.play(new Start(0), sends(0, "a", "b"))).isNull();
    return stage;
  }

  @ParameterizedTest
  @CsvSource({
    "MAX, 30,",
    "MAX, 20, 'but the largest id is 30'",
    "MIN, 10,",
    "MIN, 30, 'but the smallest id is 10'",
    "ANY, 20,",
    "ANY, 25, which is no node's id",
    "MAX_STARTER, 10,",
    "MAX_STARTER, 30, 'but the largest starter is 10'"
  })
  void theLeaderIsThePromisedOne(Winner winner, long leader, String objection) {
    Violation found =
        busy(Stage.spec().winner(winner), Conditions.DEFAULT)
            .play(new Deliver(1, 0, 0), holds(leader));
    assertThat(found)
        .isEqualTo(
            objection == null
                ? null
                : new Violation(
                    Property.VALIDITY,
                    "node 1 (id 20) holds leader " + leader + ", " + objection,
                    List.of(1)));
  }

  @Test
  void aLaterLargerStarterUndoesTheWinner() {
    Stage stage = busy(Stage.spec().winner(Winner.MAX_STARTER), Conditions.DEFAULT);
    stage.play(new Deliver(1, 0, 0), holds(10));
    assertThat(stage.play(new Start(2)).detail()).endsWith("but the largest starter is 30");
  }

  @Test
  void twoLeadersInOneComponentBreakAgreement() {
    Stage stage = busy(Stage.spec().winner(Winner.ANY), Conditions.DEFAULT);
    stage.play(new Start(2), holds(30));
    assertThat(stage.play(new Deliver(1, 0, 0), holds(20)))
        .isEqualTo(
            new Violation(
                Property.AGREEMENT,
                "two leaders: node 1 (id 20) holds leader 20, and node 2 (id 30) holds leader 30",
                List.of(1, 2)));
  }

  @Test
  void eachComponentHasItsOwnLeader() {
    Conditions split = Conditions.DEFAULT.with(Damage.downLink(1));
    Stage stage = busy(Stage.spec(), split);
    assertThat(stage.play(new Start(2), holds(30))).isNull();
    assertThat(stage.play(new Deliver(1, 0, 0), holds(20))).isNull();
    assertThat(busy(Stage.spec(), split).play(new Deliver(1, 0, 0), holds(30)).detail())
        .endsWith("which it cannot reach");
  }

  @Test
  void aFailedLeaderCannotWinOrStart() {
    Conditions failed = Conditions.DEFAULT.with(Damage.failedLeader(2));
    Spec.Builder spec = Stage.spec().knows(Knowledge.FAILED_LEADER);
    assertThat(busy(spec, failed).play(new Deliver(1, 0, 0), holds(20))).isNull();
    assertThat(busy(spec, failed).play(new Deliver(1, 0, 0), holds(30)).detail())
        .endsWith("which has failed");
    assertThat(busy(spec, failed).events()).doesNotContain(new Start(2));
  }

  @Test
  void aFinalLeaderThatCrashesAfterItsElectionStaysValid() {
    Conditions crash = Conditions.DEFAULT.with(Budget.of(Fault.CRASH, 1));
    Stage elected = busy(Stage.spec(), crash);
    elected.play(new Start(2), holds(30));
    elected.play(new Crash(2));
    assertThat(elected.play(new Deliver(1, 0, 0), holds(30))).isNull();
    Stage notYet = busy(Stage.spec(), crash);
    notYet.play(new Crash(2));
    assertThat(notYet.play(new Deliver(1, 0, 0), holds(30)).detail()).endsWith("which has failed");
  }

  @Test
  void componentsThatMergeMustAgree() {
    Stage stage =
        busy(
            Stage.spec(),
            Conditions.DEFAULT.with(Damage.downLink(1)).with(Budget.of(Fault.CHANGE, 1)));
    stage.play(new Start(2), holds(30));
    stage.play(new Deliver(1, 0, 0), holds(20));
    assertThat(stage.play(new LinkUp(1)).property()).isEqualTo(Property.AGREEMENT);
  }

  @Test
  void aFinalLeaderIsNeitherChangedNorForgotten() {
    Puppet.Move forgets = (self, state, out) -> new Puppet.State(OptionalLong.empty(), false);
    for (Puppet.Move move : List.of(holds(20), forgets)) {
      Stage stage = busy(Stage.spec().winner(Winner.ANY), Conditions.DEFAULT);
      stage.play(new Deliver(1, 0, 0), holds(30));
      Violation found = stage.play(new Deliver(1, 0, 0), move);
      assertThat(found.property()).isEqualTo(Property.STABILITY);
      assertThat(found.detail())
          .endsWith(move == forgets ? "forgot its leader, 30" : "from 30 to 20");
    }
  }

  @Test
  void eventualLeadershipIsJudgedOnlyOnceAllIsQuiet() {
    Stage stage = busy(Stage.spec().eventual(), Conditions.DEFAULT);
    assertThat(stage.play(new Deliver(1, 0, 0), holds(99))).isNull();
    assertThat(stage.play(new Deliver(1, 0, 0), holds(20)).property()).isEqualTo(Property.VALIDITY);
  }

  @Test
  void anEventualLeaderThatLeavesIsNoLongerValid() {
    Stage stage =
        new Stage(
            Stage.spec().eventual(),
            path(2),
            Conditions.DEFAULT.with(Starters.ALL).with(Budget.of(Fault.CHANGE, 1)));
    stage.play(new Start(0), holds(20));
    assertThat(stage.play(new Start(1), holds(20))).isNull();
    stage.play(new Leave(1));
    assertThat(stage.play(new Deliver(0, 0, 0)).detail()).endsWith("which has left");
  }

  @Test
  void aQuietComponentInWhichSomeoneStartedNeedsEveryoneDecided() {
    assertThat(new Stage(path(2), Conditions.DEFAULT).play(new Start(1)))
        .isEqualTo(
            new Violation(
                Property.COMPLETION,
                "the network has gone quiet with nobody elected: 2 nodes are undecided",
                List.of()));
    assertThat(new Stage(path(2), Conditions.DEFAULT).play(new Start(1), holds(20)).detail())
        .endsWith("node 0 (id 10) knows no leader");
    assertThat(new Stage(path(3), Conditions.DEFAULT).play(new Start(0), holds(30)).detail())
        .endsWith("node 1 (id 20) knows no leader; 2 nodes are undecided in all");
    Puppet.Move stands = (self, state, out) -> new Puppet.State(OptionalLong.of(10), true);
    assertThat(new Stage(path(1), Conditions.DEFAULT).play(new Start(0), stands).detail())
        .endsWith("is still a candidate");
    assertThat(
            new Stage(path(2), Conditions.DEFAULT.with(Damage.downLink(0)))
                .play(new Start(0), holds(10)))
        .isNull();
  }

  @Test
  void aNoticeDrawsANodeIntoTheElectionOnlyIfItReacts() {
    List<Puppet.Move> reactions =
        List.of(
            sends(1, "a"),
            holds(30),
            Puppet.does(out -> out.set("t", 1)),
            (self, state, out) -> new Puppet.State(OptionalLong.empty(), true),
            Puppet.NOTHING);
    for (Puppet.Move move : reactions) {
      Stage stage = new Stage(path(3), Conditions.DEFAULT.with(Budget.of(Fault.CRASH, 1)));
      stage.play(new Crash(0));
      stage.play(new Deliver(1, 0, 0), move);
      assertThat(stage.world.actor(1).engaged()).isEqualTo(move != Puppet.NOTHING);
    }
  }

  @Test
  void anEventualLeaderMayBeWrongAgainDuringALaterElection() {
    Stage stage = new Stage(Stage.spec().eventual().lateStarts(), path(2), Conditions.DEFAULT);
    stage.play(new Start(1), sends(0, "a"));
    stage.play(new Deliver(0, 0, 0), sendsAndHolds(20));
    assertThat(stage.play(new Deliver(1, 0, 0), holds(20))).isNull();
    assertThat(Referee.hasElected(stage.world)).isTrue();
    assertThat(stage.play(new Start(0), sendsAndHolds(10))).isNull();
  }

  private static Puppet.Move sendsAndHolds(long leader) {
    return (self, state, out) -> holds(leader).run(self, sends(0, "b").run(self, state, out), out);
  }

  @Test
  void aLoneUndecidedNodeIsNamed() {
    assertThat(new Stage(path(1), Conditions.DEFAULT).play(new Start(0)).nodes())
        .containsExactly(0);
  }

  @Test
  void theSmallestIdOfOneComponentIsNotPromisedToAnother() {
    Stage stage =
        new Stage(
            Stage.spec().winner(Winner.MIN), path(2), Conditions.DEFAULT.with(Damage.downLink(0)));
    assertThat(stage.play(new Start(1), holds(20))).isNull();
  }

  @Test
  void aPropertyOfTheUsersIsJudgedAtEveryStep() {
    Puppet puppet = new Puppet(Stage.spec());
    puppet.properties = List.of(Requirement.always("modest", nodes -> !nodes.state(1).candidate()));
    Stage stage = new Stage(puppet, path(3), Conditions.DEFAULT);
    stage.play(new Start(0), sends(0, "a", "b"));
    assertThat(
            stage
                .play(
                    new Deliver(1, 0, 0),
                    (self, state, out) -> new Puppet.State(state.leader(), true))
                .property()
                .label())
        .isEqualTo("modest");
  }

  @Test
  void withoutStabilityAChangedLeaderIsJudgedAfresh() {
    Stage stage =
        busy(
            Stage.spec().winner(Winner.ANY),
            Conditions.DEFAULT.with(Selection.USUAL.judging(List.of("agreement"))));
    stage.play(new Start(2), holds(10));
    stage.play(
        new Deliver(1, 0, 0),
        (self, state, out) -> holds(10).run(self, sends(1, "c").run(self, state, out), out));
    assertThat(stage.play(new Deliver(2, 0, 0), holds(30)).property())
        .isEqualTo(Property.AGREEMENT);
  }

  @Test
  void theFirstNodeIsOneOfTwoThatLeadAtOnce() {
    Stage stage =
        new Stage(
            Stage.spec().leadership(Leadership.EXCLUSIVE),
            path(3),
            Conditions.DEFAULT.with(Starters.ALL));
    stage.play(new Start(0), holds(10));
    assertThat(stage.play(new Start(1), holds(20)).nodes()).containsExactly(0, 1);
  }

  @Test
  void aPropertyOfTheUsersSeesTheNetworkAndIsBlamedIfItThrows() {
    Puppet puppet = new Puppet(Stage.spec().parameter("ten", 10));
    puppet.properties =
        List.of(
            Requirement.sometimes(
                "sees",
                nodes ->
                    nodes.size() == 3 && nodes.id(0) == nodes.parameter("ten") && !nodes.isLive(2)),
            Requirement.sometimes("blind", nodes -> nodes.reaches(1, 2)),
            Requirement.eventually("throws", nodes -> nodes.state(2).candidate()));
    Stage stage = new Stage(puppet, path(3), Conditions.DEFAULT.with(Damage.crashedNode(2)));
    Referee referee = new Referee(stage.world);
    assertThat(stage.world.configuration().properties().declared(Property.Kind.SOMETIMES))
        .map(referee::witnesses)
        .containsExactly(true, false);
    assertThat(referee.eventually()).as("before any election").isNull();
    stage.play(new Start(0), sends(0, "a"));
    assertThat(referee.eventually().property()).isEqualTo(Property.EXCEPTION);
  }

  @ParameterizedTest
  @CsvSource({
    "FINAL, agreement, false, false, true",
    "FINAL, completion, true, false, false",
    "EVENTUAL, agreement, true, false, false",
    "EVENTUAL, termination, true, false, false",
    "EXCLUSIVE, exclusive, false, false, true",
    "EXCLUSIVE, settling, true, false, false",
    "PER_TERM, one-per-term, false, false, false",
    "PER_TERM, termination, true, false, false",
    "PER_TERM, quorum, true, true, false",
    "PER_TERM, settling, true, true, false"
  })
  void eachPropertySaysWhatASearchMustDoForIt(
      Leadership leadership, String name, boolean liveness, boolean terms, boolean always) {
    Conditions one = Conditions.DEFAULT.with(Selection.USUAL.judging(List.of(name)));
    JudgedProperties judged =
        new Stage(Stage.spec().leadership(leadership), path(2), one)
            .world
            .configuration()
            .properties();
    assertThat(
            List.of(
                judged.anyLiveness(), judged.judgesTerms(), judged.anyAlways(), judged.isWhole()))
        .containsExactly(liveness, terms, always, false);
  }
}
