package hustings.model.network;

import static hustings.model.network.Puppet.sends;
import static hustings.model.topology.Topologies.path;
import static hustings.model.topology.Topologies.ring;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.network.Event.Deliver;
import hustings.model.network.Event.NextRound;
import hustings.model.network.Event.Round;
import hustings.model.network.Event.Start;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Starts, links and rounds, with no faults. */
class DeliveryTest {
  @Test
  void aNodeMayStartUntilItHasHadAnInput() {
    Stage stage = new Stage(path(3), Conditions.DEFAULT);
    assertThat(Rules.isQuiescent(stage.world)).isTrue();
    assertThat(Referee.hasElected(stage.world)).isFalse();
    stage.play(new Start(0), sends(0, "a"));
    assertThat(stage.events()).containsExactly(new Start(1), new Deliver(1, 0, 0), new Start(2));
    assertThat(Referee.hasElected(stage.world)).isFalse();
    stage.play(new Deliver(1, 0, 0));
    assertThat(stage.events()).containsExactly(new Start(2));
    assertThat(Rules.allows(stage.world, new Start(1))).isFalse();
    assertThat(Referee.hasElected(stage.world)).isTrue();
  }

  @Test
  void aLateStartComesOnceAtAnyTime() {
    Stage stage = new Stage(Stage.spec().lateStarts(), path(2), Conditions.DEFAULT);
    stage.play(new Start(0), sends(0, "a"));
    stage.play(new Deliver(1, 0, 0));
    assertThat(stage.events()).containsExactly(new Start(1));
  }

  @Test
  void listedStartersGoBeforeAnyDeliveryAndNobodyElseStarts() {
    Stage stage = new Stage(path(3), Conditions.DEFAULT.with(Starters.of(2, 0)));
    assertThat(Rules.isQuiescent(stage.world)).isFalse();
    stage.play(new Start(0), sends(0, "a"));
    assertThat(stage.events()).containsExactly(new Start(2));
    assertThat(Rules.allows(stage.world, new Deliver(1, 0, 0))).isFalse();
    assertThat(Rules.allows(stage.world, new Start(1))).isFalse();
    stage.play(new Start(2));
    assertThat(stage.events()).containsExactly(new Deliver(1, 0, 0));
  }

  @Test
  void aFifoLinkOffersOnlyItsOldest() {
    Stage stage = new Stage(path(2), Conditions.DEFAULT.with(Starters.of(0)));
    stage.play(new Start(0), sends(0, "b", "a"));
    assertThat(stage.events()).containsExactly(new Deliver(1, 0, 0));
    assertThat(Rules.allows(stage.world, new Deliver(1, 0, 1))).isFalse();
    stage.play(new Deliver(1, 0, 0));
    assertThat(stage.puppet.lastInput).isEqualTo("b on 0");
  }

  @Test
  void anUnorderedLinkOffersEachDistinctMessage() {
    Stage stage = new Stage(path(2), Conditions.DEFAULT.with(Starters.of(0)).unordered());
    stage.play(new Start(0), sends(0, "c", "a", "b", "a", "d"));
    assertThat(stage.inFlight(1, 0)).containsExactly("a", "a", "b", "c", "d");
    assertThat(stage.events())
        .containsExactly(
            new Deliver(1, 0, 0), new Deliver(1, 0, 2), new Deliver(1, 0, 3), new Deliver(1, 0, 4));
    stage.play(new Deliver(1, 0, 3));
    assertThat(stage.inFlight(1, 0)).containsExactly("a", "a", "b", "d");
  }

  @Test
  void aLoopComesBackOnTheOtherPort() {
    Stage stage = new Stage(ring(1), Conditions.DEFAULT);
    stage.play(new Start(0), sends(1, "a"));
    assertThat(stage.outcome.posted())
        .containsExactly(new Outcome.Posted(0, 0, new Input.Receive(0, "a")));
  }

  @Test
  void eventsThatNameNothingAreNotAllowed() {
    Stage stage =
        new Stage(
            path(2),
            Conditions.DEFAULT.with(
                Budget.of(Fault.LOSS, 1)
                    .with(Fault.DUPLICATE, 1)
                    .with(Fault.CRASH, 1)
                    .with(Fault.RECOVERY, 1)
                    .with(Fault.CHANGE, 1)));
    stage.play(new Start(0), sends(0, "a"));
    assertThat(
            new Event[] {
              new Start(-1),
              new Start(2),
              new Deliver(0, 1, 0),
              new Deliver(1, -1, 0),
              new Deliver(1, 0, -1),
              new Deliver(0, 0, 0),
              new Round(0),
              new NextRound(),
              new Event.Timeout(0, "t"),
              new Lose(2, 0, 0),
              new Lose(1, 0, 1),
              new Crash(2),
              new Recover(0),
              new LinkDown(1),
              new LinkDown(-1),
              new LinkUp(0),
              new LinkUp(1),
              new Join(0, 0),
              new Join(0, 1),
              new Leave(2)
            })
        .noneMatch(event -> Rules.allows(stage.world, event));
  }

  @Test
  void aRoundDeliversOnlyWhatWasSentBeforeIt() {
    Stage stage = new Stage(Stage.spec().rounds(), path(2), Conditions.DEFAULT);
    stage.play(new Start(0), sends(0, "first"));
    stage.play(new Start(1));
    assertThat(stage.events()).containsExactly(new NextRound());
    assertThat(Rules.allows(stage.world, new Deliver(1, 0, 0))).isFalse();
    stage.play(new NextRound());
    assertThat(Rules.allows(stage.world, new Round(1))).isFalse();
    stage.play(new Round(0), sends(0, "second"));
    assertThat(stage.puppet.lastInput).isEqualTo("round");
    assertThat(stage.events()).containsExactly(new Deliver(1, 0, 0));
    stage.play(new Deliver(1, 0, 0));
    assertThat(stage.events()).containsExactly(new Round(1));
    stage.play(new Round(1));
    assertThat(stage.inFlight(1, 0)).containsExactly("second");
    assertThat(stage.events()).containsExactly(new NextRound());
  }

  @Test
  void roundsEndOnlyWhenAnotherWouldDoNothing() {
    Stage stage = new Stage(Stage.spec().rounds(), path(2), Conditions.DEFAULT);
    stage.play(new Start(0));
    stage.play(new Start(1));
    assertThat(Rules.isQuiescent(stage.world)).isTrue();
    assertThat(Rules.allows(stage.world, new NextRound())).isFalse();
    for (Puppet.Move move : new Puppet.Move[] {sends(0, "a"), Puppet.holds(20), sends(7, "a")}) {
      stage.puppet.move = move;
      assertThat(Rules.isQuiescent(stage.world)).isFalse();
    }
  }

  @Test
  void aCopyOrASnapshotIsTheSameWorld() {
    Stage stage = new Stage(path(3), Conditions.DEFAULT.with(Starters.of(0, 2)));
    stage.play(
        new Start(0),
        Puppet.does(
            out -> {
              out.send(0, "a");
              out.set("t", 5);
            }));
    Snapshot before = stage.world.snapshot();
    World[] twins = {stage.world.copy(), World.of(stage.world.configuration(), before)};
    stage.play(new Start(2));
    for (World twin : twins) {
      assertThat(twin.snapshot()).isEqualTo(before).isNotEqualTo(stage.world.snapshot());
      assertThat(new int[] {twin.inFlight(), twin.owedStarts(), twin.pendingTimers()})
          .containsExactly(1, 1, 1);
    }
  }

  @Test
  void aRoundIsItsNodesInput() {
    Stage stage = new Stage(Stage.spec().rounds(), path(2), Conditions.DEFAULT);
    stage.play(new Start(0), sends(0, "a"));
    stage.play(new Start(1));
    stage.play(new NextRound());
    stage.play(new Round(0));
    assertThat(stage.outcome.reaction().input()).isEqualTo(Input.ROUND);
  }

  @Test
  void aChannelForgetsWhatIsDueOnlyAsItArrives() {
    Channel channel =
        new Channel(List.of(new Input.Receive(0, "a"), new Input.Receive(0, "b")), true, 1);
    assertThat(channel.without(0).due()).isZero();
    assertThat(channel.without(1).due()).isEqualTo(1);
  }
}
