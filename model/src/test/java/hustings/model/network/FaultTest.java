package hustings.model.network;

import static hustings.model.network.Puppet.sends;
import static hustings.model.topology.Topologies.path;
import static hustings.model.topology.Topologies.ring;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.network.Event.Deliver;
import hustings.model.network.Event.Start;
import java.util.List;
import org.junit.jupiter.api.Test;

class FaultTest {
  private static Conditions with(
      int losses, int duplicates, int crashes, int recoveries, int changes) {
    return Conditions.DEFAULT.with(
        Budget.of(Fault.LOSS, losses)
            .with(Fault.DUPLICATE, duplicates)
            .with(Fault.CRASH, crashes)
            .with(Fault.RECOVERY, recoveries)
            .with(Fault.CHANGE, changes));
  }

  @Test
  void anyMessageMayBeLostWhileTheBudgetLasts() {
    Stage stage = new Stage(path(2), with(1, 0, 0, 0, 0));
    stage.play(new Start(0), sends(0, "a", "b", "b"));
    assertThat(Rules.faults(stage.world)).containsExactly(new Lose(1, 0, 0), new Lose(1, 0, 1));
    stage.play(new Lose(1, 0, 1));
    assertThat(stage.inFlight(1, 0)).containsExactly("a", "b");
    assertThat(stage.world.globals().budget()).isEqualTo(Budget.NONE);
    assertThat(Rules.allows(stage.world, new Lose(1, 0, 0))).isFalse();
  }

  @Test
  void aCopyGoesToAnyLaterPlace() {
    Stage stage = new Stage(path(2), with(0, 1, 0, 0, 0));
    stage.play(new Start(0), sends(0, "a", "b"));
    assertThat(Rules.faults(stage.world))
        .containsExactly(
            new Duplicate(1, 0, 0, 1), new Duplicate(1, 0, 0, 2), new Duplicate(1, 0, 1, 2));
    assertThat(Rules.allows(stage.world, new Duplicate(1, 0, 1, 1))).isFalse();
    stage.play(new Duplicate(1, 0, 0, 2));
    assertThat(stage.inFlight(1, 0)).containsExactly("a", "b", "a");
    assertThat(stage.outcome.posted()).hasSize(1);
    assertThat(Rules.allows(stage.world, new Duplicate(1, 0, 0, 1))).isFalse();
  }

  @Test
  void onAnUnorderedLinkACopyHasOnePlace() {
    Stage stage = new Stage(path(2), with(0, 1, 0, 0, 0).unordered());
    stage.play(new Start(0), sends(0, "a", "b"));
    assertThat(Rules.faults(stage.world))
        .containsExactly(new Duplicate(1, 0, 0, 1), new Duplicate(1, 0, 1, 2));
  }

  @Test
  void aCrashIsToldAfterTheNodesLastMessages() {
    Stage stage = new Stage(path(2), with(0, 0, 1, 0, 0));
    stage.play(new Start(0), sends(0, "last"));
    stage.play(new Start(1), sends(0, "unread"));
    stage.play(new Crash(0));
    assertThat(stage.inFlight(1, 0)).containsExactly("last", "down");
    assertThat(stage.events()).containsExactly(new Deliver(1, 0, 0));
    assertThat(Rules.allows(stage.world, new Crash(1))).isFalse();
    assertThat(Rules.allows(stage.world, new Recover(0))).isFalse();
    stage.play(new Deliver(1, 0, 0), sends(0, "into the void"));
    assertThat(stage.outcome.reaction().sends()).hasSize(1);
    assertThat(stage.outcome.posted()).isEmpty();
    stage.play(new Deliver(1, 0, 0), sends(0, "not even sent"));
    assertThat(stage.puppet.lastInput).isEqualTo("down 0");
    assertThat(stage.outcome.reaction().sends()).isEmpty();
  }

  @Test
  void nothingOvertakesANoticeEvenOnAnUnorderedLink() {
    Stage stage = new Stage(path(2), with(0, 0, 1, 1, 0).unordered().with(Starters.of(0)));
    stage.play(new Start(0), sends(0, "y", "z"));
    stage.play(new Crash(0));
    stage.play(new Recover(0));
    stage.play(new Start(0), sends(0, "b", "a"));
    assertThat(stage.inFlight(1, 0)).containsExactly("y", "z", "down", "up", "a", "b");
    assertThat(stage.events()).containsExactly(new Deliver(1, 0, 0), new Deliver(1, 0, 1));
  }

  @Test
  void aRecoveredNodeIsFreshMustStartAndRegainsOnlyItsLiveLinks() {
    Stage stage = new Stage(path(4).withAllSpareLinks(), with(0, 0, 2, 1, 0));
    stage.play(new Start(1), Puppet.holds(40));
    stage.play(new Crash(1));
    stage.play(new Crash(2));
    stage.play(new Recover(1));
    Actor actor = stage.world.actor(1);
    assertThat(actor.state().leader()).isEmpty();
    assertThat(List.of(actor.self().isUp(0), actor.self().isUp(1), actor.self().isUp(2)))
        .containsExactly(true, false, false);
    assertThat(stage.world.isUp(0)).isTrue();
    assertThat(stage.world.channel(1, 0).open()).isTrue();
    assertThat(stage.inFlight(0, 0)).containsExactly("down", "up");
    assertThat(stage.events()).containsExactly(new Start(1));
    assertThat(stage.world.globals().budget()).isEqualTo(Budget.NONE);
  }

  @Test
  void aLoopSurvivesItsNodesRecovery() {
    Stage stage = new Stage(ring(1), with(0, 0, 1, 1, 0));
    stage.play(new Crash(0));
    stage.play(new Recover(0));
    assertThat(stage.world.inFlight()).isZero();
    assertThat(stage.world.isUp(0)).isTrue();
  }

  @Test
  void aFailedLinkLosesItsMessagesButNotItsNotices() {
    Stage stage = new Stage(path(2), with(0, 0, 0, 0, 3));
    stage.play(new Start(0), sends(0, "a"));
    stage.play(new Start(1), sends(0, "b"));
    stage.play(new LinkDown(0));
    assertThat(stage.outcome.posted()).hasSize(2);
    assertThat(Rules.allows(stage.world, new LinkDown(0))).isFalse();
    stage.play(new LinkUp(0));
    stage.play(new LinkDown(0));
    assertThat(stage.inFlight(0, 0))
        .containsExactly("down", "up", "down")
        .isEqualTo(stage.inFlight(1, 0));
    assertThat(Rules.allows(stage.world, new LinkUp(0))).isFalse();
    stage.play(new Deliver(0, 0, 0));
    stage.play(new Deliver(0, 0, 0));
    assertThat(stage.puppet.lastInput).isEqualTo("up 0");
    assertThat(stage.world.actor(0).self().isUp(0)).isTrue();
  }

  @Test
  void aNodeLeavesWithItsMessagesAndJoinsFreshAtOneLiveNode() {
    Stage stage = new Stage(path(3).withAllSpareLinks(), with(0, 0, 0, 0, 3));
    assertThat(Rules.faults(stage.world))
        .containsExactlyInAnyOrder(
            new Leave(0),
            new Leave(1),
            new Leave(2),
            new LinkDown(0),
            new LinkDown(1),
            new LinkUp(2));
    stage.play(new Start(0), sends(0, "a"));
    stage.play(new Leave(0));
    assertThat(stage.inFlight(1, 0)).containsExactly("down");
    assertThat(stage.inFlight(2, 1)).isEmpty();
    stage.play(new Leave(1));
    assertThat(Rules.faults(stage.world))
        .containsExactlyInAnyOrder(new Join(0, 2), new Join(1, 1), new Leave(2));
    assertThat(Rules.allows(stage.world, new Join(1, 2))).isFalse();
    stage.play(new Join(0, 2));
    assertThat(stage.inFlight(0, 1)).containsExactly("up").isEqualTo(stage.inFlight(2, 1));
    assertThat(stage.world.actor(0).self().isUp(1)).isFalse();
    assertThat(stage.events()).contains(new Start(0));
  }

  @Test
  void priorDamageIsKnownOnlyToTheNeighbours() {
    Stage stage =
        new Stage(
            path(5),
            Conditions.DEFAULT.with(new Damage(List.of(), List.of(0), List.of(4), List.of(2))));
    assertThat(List.of(0, 1, 2, 3)).filteredOn(stage.world::isUp).containsExactly(1);
    assertThat(stage.world.actor(1).self().isUp(0)).isFalse();
    assertThat(stage.world.actor(1).self().isUp(1)).isTrue();
    assertThat(stage.world.actor(4).life()).isEqualTo(Actor.Life.ABSENT);
    assertThat(stage.events()).containsExactly(new Start(1), new Start(2), new Start(3));
  }

  @Test
  void everyLiveNodeMayCrashAndEveryCrashedOneRecover() {
    Stage stage = new Stage(path(3), with(0, 0, 1, 1, 0).with(Damage.crashedNode(1)));
    assertThat(Rules.faults(stage.world))
        .containsExactly(new Crash(0), new Recover(1), new Crash(2));
  }

  @Test
  void aLinkLosesItsMessagesAsItFails() {
    Stage stage = new Stage(path(2), with(0, 0, 0, 0, 1));
    stage.play(new Start(0), sends(0, "a"));
    stage.play(new Start(1), sends(0, "b"));
    stage.play(new LinkDown(0));
    assertThat(stage.inFlight(0, 0)).containsExactly("down").isEqualTo(stage.inFlight(1, 0));
    assertThat(stage.world.channel(0, 0).posted(new Input.Receive(0, "c"), true).size())
        .isEqualTo(1);
  }

  @Test
  void aNodeJoinsFromEitherEndOfALinkAndKnowsOfNoOther() {
    for (int node : List.of(0, 2)) {
      Damage absent = new Damage(List.of(), List.of(), List.of(node), List.of());
      Stage stage = new Stage(path(3), with(0, 0, 0, 0, 1).with(absent));
      assertThat(Rules.faults(stage.world)).contains(new Join(node, node / 2));
      assertThat(Rules.allows(stage.world, new Join(node, 1 - node / 2))).isFalse();
    }
  }

  @Test
  void aMessageIsNeverSortedAheadOfANotice() {
    Stage stage = new Stage(path(2), with(0, 0, 1, 1, 0).unordered().with(Starters.of(0)));
    stage.play(new Start(0), sends(0, "x", "y", "z"));
    stage.play(new Crash(0));
    stage.play(new Recover(0));
    stage.play(new Start(0), sends(0, "a"));
    assertThat(stage.inFlight(1, 0)).containsExactly("x", "y", "z", "down", "up", "a");
  }

  @Test
  void statesDifferWhenANodeHasBeenToldOfALink() {
    Stage stage = new Stage(path(2), with(0, 0, 0, 0, 2));
    NodeView first = stage.world.actor(0).self();
    assertThat(first).isNotEqualTo(stage.world.actor(1).self());
    stage.play(new LinkDown(0));
    stage.play(new Deliver(0, 0, 0));
    assertThat(stage.world.actor(0).self()).isNotEqualTo(first);
    stage.play(new LinkUp(0));
    stage.play(new Deliver(0, 0, 0));
    assertThat(stage.world.actor(0).self()).isEqualTo(first).hasSameHashCodeAs(first);
  }

  @Test
  void onlyCrashesRecoveriesAndChangesAreStructural() {
    assertThat(
            List.of(
                Budget.of(Fault.CRASH, 1),
                Budget.of(Fault.RECOVERY, 1),
                Budget.of(Fault.CHANGE, 1)))
        .allMatch(Budget::isStructural);
    assertThat(Budget.of(Fault.LOSS, 1).with(Fault.DUPLICATE, 1).isStructural()).isFalse();
  }
}
