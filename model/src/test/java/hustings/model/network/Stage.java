package hustings.model.network;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Networks;
import hustings.model.Spec;
import hustings.model.topology.Topology;
import java.util.List;
import java.util.stream.LongStream;

/** A world of puppets with the ids 10, 20, 30..., driven one event at a time. */
final class Stage {
  final Puppet puppet;
  final World world;
  private final Referee referee;
  Outcome outcome;

  Stage(Topology topology, Conditions conditions) {
    this(spec(), topology, conditions);
  }

  Stage(Spec.Builder spec, Topology topology, Conditions conditions) {
    this(new Puppet(spec), topology, conditions);
  }

  Stage(Puppet puppet, Topology topology, Conditions conditions) {
    this.puppet = puppet;
    long[] ids = LongStream.rangeClosed(1, topology.nodes()).map(node -> 10 * node).toArray();
    world = World.initial(new Configuration(puppet, topology, ids, conditions));
    referee = new Referee(world);
  }

  static Spec.Builder spec() {
    return Spec.of("puppet", Networks.ANY);
  }

  Violation play(Event event) {
    return play(event, Puppet.NOTHING);
  }

  /** Applies an event, and checks that judging it alone agrees with judging the whole state. */
  Violation play(Event event, Puppet.Move move) {
    assertThat(Rules.allows(world, event)).as("%s is allowed", event).isTrue();
    puppet.move = move;
    outcome = world.apply(event);
    String input = puppet.lastInput;
    puppet.move = Puppet.NOTHING;
    Violation found = referee.after(outcome);
    if (outcome.reaction() == null || outcome.reaction().violation() == null) {
      assertThat(found).isEqualTo(new Referee(world).review());
    }
    assertThat(Rules.events(world)).allMatch(next -> Rules.allows(world, next));
    puppet.lastInput = input;
    return found;
  }

  List<Event> events() {
    return Rules.events(world);
  }

  /** What is in flight towards a port. */
  List<String> inFlight(int node, int port) {
    return world.channel(node, port).items().stream()
        .map(
            item ->
                item instanceof Input.Receive receive
                    ? (String) receive.message()
                    : ((Input.Notice) item).up() ? "up" : "down")
        .toList();
  }
}
