package hustings.model.network;

import static hustings.model.topology.Topologies.hive;
import static hustings.model.topology.Topologies.path;
import static hustings.model.topology.Topologies.ring;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.Knowledge;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.Spec;
import hustings.model.network.Event.Start;
import hustings.model.topology.Coordinates;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What a node may know and do, and which configurations make sense. */
class ContractTest {
  @Test
  void aNodeKnowsWhatIsDeclared() {
    Stage stage =
        new Stage(
            Stage.spec().knows(Knowledge.values()),
            path(4),
            Conditions.DEFAULT.with(Damage.failedLeader(2)));
    Node node = stage.world.actor(2).self();
    assertThat(List.of(node.id(), node.neighbour(0), node.neighbour(1)))
        .containsExactly(30L, 20L, 40L);
    assertThat(List.of(node.ports(), node.size(), node.diameter())).containsExactly(2, 4, 3);
    assertThat(node.members()).containsExactly(10L, 20L, 30L, 40L);
    assertThat(node.parent()).hasValue(0);
    assertThat(node.children()).containsExactly(1);
    assertThat(node.failed()).isTrue();
    assertThat(stage.world.actor(0).self().parent()).isEmpty();
    assertThat(stage.world.actor(0).self().failed()).isFalse();
    Node cell =
        new Stage(Stage.spec().knows(Knowledge.COORDINATES), hive(1), Conditions.DEFAULT)
            .world
            .actor(0)
            .self();
    assertThat(cell.coordinates()).isEqualTo(new Coordinates(0, 0, 1, 0));
    assertThat(cell.lattice().size()).isEqualTo(1);
  }

  @Test
  void aNodeKnowsNothingElse() {
    Node node = new Stage(hive(1), Conditions.DEFAULT).world.actor(0).self();
    List<Function<Node, Object>> peeks =
        List.of(
            Node::size,
            Node::diameter,
            Node::members,
            Node::lattice,
            Node::coordinates,
            Node::parent,
            Node::children,
            Node::failed,
            self -> self.neighbour(0));
    peeks.forEach(
        peek ->
            assertThatThrownBy(() -> peek.apply(node)).hasMessageContaining("does not declare"));
  }

  @Test
  void aHandlerThatBreaksTheContractIsAViolationThatChangesNothing() {
    List<Puppet.Move> offences =
        List.of(
            Puppet.sends(2, "no such port"),
            Puppet.sends(-1, "no such port"),
            Puppet.sends(Node.PREDECESSOR, "the wrong way"),
            Puppet.does(out -> out.send(1, null)),
            (self, state, out) -> null,
            (self, state, out) -> new Puppet.State(null, false),
            (self, state, out) -> {
              out.send(1, "never sent");
              throw new AssertionError("boom");
            });
    for (Puppet.Move offence : offences) {
      Stage stage =
          new Stage(Spec.of("puppet", Networks.ONE_WAY_RING), ring(2), Conditions.DEFAULT);
      Snapshot before = stage.world.snapshot();
      assertThat(stage.play(new Start(0), offence).property()).isEqualTo(Property.EXCEPTION);
      assertThat(stage.world.snapshot()).isEqualTo(before);
    }
  }

  @Test
  void anOverrunBreaksTheBoundAndAHaltGoesThrough() {
    Stage stage = new Stage(ring(2), Conditions.DEFAULT);
    assertThat(
            stage
                .play(
                    new Start(0),
                    Puppet.does(
                        out -> {
                          throw new BoundException("ran on");
                        }))
                .property())
        .isEqualTo(Property.BOUND);
    assertThatThrownBy(
            () ->
                stage.play(
                    new Start(1),
                    Puppet.does(
                        out -> {
                          throw new InvalidInputException("stop");
                        })))
        .hasMessage("stop");
  }

  @Test
  void differingStatesOrSendsAreNotDeterministic() {
    long[] calls = {0};
    List<Puppet.Move> moves =
        List.of(
            (self, state, out) -> Puppet.holds(calls[0]++).run(self, state, out),
            Puppet.does(out -> out.send(0, "m" + calls[0]++)));
    for (Puppet.Move move : moves) {
      Stage stage = new Stage(ring(2), Conditions.DEFAULT);
      stage.puppet.move = move;
      assertThat(stage.world.actor(0).react(Input.START, 1).violation()).isNull();
      assertThat(stage.world.actor(0).react(Input.START, 2).violation().property())
          .isEqualTo(Property.DETERMINISM);
    }
  }

  @Test
  void sendAllExceptSkipsOnePort() {
    Stage stage = new Stage(ring(3), Conditions.DEFAULT);
    stage.play(
        new Start(0),
        Puppet.does(
            out -> {
              out.sendAll("a");
              out.sendAllExcept(0, "b");
            }));
    assertThat(stage.outcome.reaction().sends())
        .containsExactly(new Send(0, "a"), new Send(1, "a"), new Send(1, "b"));
  }

  @Test
  void partsThatDoNotFitAreRefusedByName() {
    Conditions usual = Conditions.DEFAULT;
    refuses("duplicate id 1", Stage.spec(), path(3), usual, 1, 2, 1);
    refuses("id -1 is negative", Stage.spec(), path(2), usual, 0, -1);
    refuses("3 nodes, but 2 ids", Stage.spec(), path(3), usual, 1, 2);
    refuses("needs a two-way ring", Spec.of("puppet", Networks.RING), path(2), usual, 1, 2);
    refuses("has no node 2", Stage.spec(), path(2), usual.with(Starters.of(2)), 1, 2);
    refuses("has no node -1", Stage.spec(), path(2), usual.with(Damage.crashedNode(-1)), 1, 2);
    refuses("has no node 2", Stage.spec(), path(2), usual.with(Damage.failedLeader(2)), 1, 2);
    refuses(
        "has no node 2",
        Stage.spec(),
        path(2),
        usual.with(new Damage(List.of(), List.of(), List.of(2), List.of())),
        1,
        2);
    refuses("has no link 1", Stage.spec(), path(2), usual.with(Damage.downLink(1)), 1, 2);
    refuses(
        "no notion of a failed leader",
        Stage.spec(),
        path(2),
        usual.with(Damage.failedLeader(0)),
        1,
        2);
    refuses("all nodes start", Stage.spec().rounds(), path(2), usual.with(Starters.of(0)), 1, 2);
    refuses(
        "cannot start",
        Stage.spec(),
        path(2),
        usual.with(Starters.of(0)).with(Damage.crashedNode(0)),
        1,
        2);
    assertThatThrownBy(() -> Budget.of(Fault.CRASH, -1)).hasMessageContaining("negative");
  }

  @Test
  void aDeterministicHandlerGivesOneReactionHoweverOftenItIsCalled() {
    Stage stage = new Stage(ring(2), Conditions.DEFAULT);
    stage.puppet.move = Puppet.sends(0, "a");
    Input input = new Input.Receive(0, "b");
    assertThat(stage.world.actor(0).react(input, 3)).isEqualTo(stage.world.actor(0).react(input));
  }

  @Test
  void aPortThatDoesNotExistIsRefusedByName() {
    Stage stage = new Stage(Stage.spec().knows(Knowledge.NEIGHBOURS), path(2), Conditions.DEFAULT);
    assertThatThrownBy(() -> stage.world.actor(0).self().neighbour(1))
        .hasMessageContaining("there is no port 1");
    assertThat(stage.play(new Start(0), Puppet.sends(1, "a")).detail())
        .contains("there is no port 1");
  }

  @Test
  void aMessageThatIsChangedInPlaceIsRefused() {
    Stage stage = new Stage(ring(2), Conditions.DEFAULT);
    List<String> message = new ArrayList<>();
    stage.puppet.move = Puppet.does(out -> message.add("changed"));
    assertThatThrownBy(() -> stage.world.actor(0).react(new Input.Receive(0, message), 2))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("in place");
  }

  @Test
  void theLastNodeOfATreeHasNoChildrenAndTheFirstHasOne() {
    World world = new Stage(Stage.spec().knows(Knowledge.TREE), path(2), Conditions.DEFAULT).world;
    assertThat(world.actor(0).self().children()).containsExactly(0);
    assertThat(world.actor(1).self().children()).isEmpty();
  }

  @Test
  void otherConditionsLeaveTheIdsAsTheyAre() {
    Conditions unordered = Conditions.DEFAULT.unordered();
    Configuration other =
        new Stage(path(2), Conditions.DEFAULT).world.configuration().with(unordered);
    assertThat(other.conditions()).isEqualTo(unordered);
    assertThat(other.ids()).containsExactly(10, 20);
  }

  @Test
  void zeroIsAnId() {
    Configuration pair =
        new Configuration(new Puppet(Stage.spec()), path(2), new long[] {1, 0}, Conditions.DEFAULT);
    assertThat(pair.nodeWithId(0)).isEqualTo(1);
  }

  private static void refuses(
      String cause, Spec.Builder spec, Topology topology, Conditions conditions, long... ids) {
    assertThatThrownBy(() -> new Configuration(new Puppet(spec), topology, ids, conditions))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(cause);
  }
}
