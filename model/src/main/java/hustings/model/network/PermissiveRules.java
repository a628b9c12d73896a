package hustings.model.network;

import hustings.model.Fault;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Rules}, less those that a real run cannot be held to: a running timer may fire at any
 * time, a node may read its ports in any order within a round, a start that one node owes does not
 * hold up the others, and a duplicate may arrive long after the original.
 */
public final class PermissiveRules {
  private PermissiveRules() {}

  /** Why a node cannot have an input in its present state, whatever other nodes do first. */
  public static @Nullable String obstacle(Actor actor, Input input) {
    Configuration configuration = actor.self().configuration();
    if (input instanceof Input.Start) {
      if (actor.canStart()) {
        return null;
      } else if (configuration.isFailed(actor.node())) {
        return "the failed leader cannot start";
      }
      return configuration.spec().lateStarts()
          ? "a node starts at most once"
          : "a node can start only before any other input";
    } else if (actor.starting() == Actor.Starting.MUST) {
      return "the node must start first, as after a restart and under rounds";
    } else if (input instanceof Input.Timeout timeout) {
      Timer timer = Clock.find(actor.timers(), timeout.name());
      return timer != null
          ? null
          : "the reference has no timer \"" + timeout.name() + "\" running here";
    }
    return input instanceof Input.Round && !configuration.spec().rounds()
        ? configuration.spec().name() + " has no rounds"
        : null;
  }

  /** Whether an event may come next, given that its input has no {@link #obstacle}. */
  public static boolean allows(World world, Event.Local event) {
    if (event instanceof Event.Deliver deliver) {
      Channel channel = world.channel(deliver.node(), deliver.port());
      return hasTurn(world, deliver.node())
          && (!world.configuration().spec().rounds() || deliver.position() < channel.due())
          && channel.canDeliver(deliver.position(), world.configuration().conditions().fifo());
    } else if (event instanceof Event.Round) {
      return hasTurn(world, event.node()) && Rules.turn(world).contains(event);
    }
    return event instanceof Event.Start || world.globals().turn() == Globals.BETWEEN_ROUNDS;
  }

  /** Always so for an algorithm without rounds. */
  public static boolean hasTurn(World world, int node) {
    return !world.configuration().spec().rounds() || world.globals().turn() == node;
  }

  /** Spends a duplicate on a message that has left its link, and makes the copy the next due. */
  public static void duplicateLate(World world, int node, Input.Receive message) {
    Channel channel = world.channel(node, message.port());
    int due = world.configuration().spec().rounds() ? channel.due() + 1 : 0;
    world.put(
        node,
        message.port(),
        new Channel(channel.inserted(0, message, 0).items(), channel.open(), due));
    Globals globals = world.globals();
    world.put(globals.with(globals.budget().less(Fault.DUPLICATE)));
  }

  /**
   * Crashes a node and brings it back at once, for an election that is told of neither. What is on
   * the way to it stays, since no log says whether that was sent before the restart or after.
   */
  public static Outcome restart(World world, int node) {
    List<Channel> channels = world.site(node).channels();
    world.apply(new Crash(node));
    Outcome outcome = world.apply(new Recover(node));
    for (int port = 0; port < channels.size(); port++) {
      world.put(node, port, channels.get(port));
    }
    return outcome;
  }

  /** Loses the first message on a link, to a cut or to a time when its node was down. */
  public static void loseFirst(World world, int node, int port) {
    world.put(node, port, world.channel(node, port).without(0));
  }

  /** Puts a node in the state that other coins would have left it in, having sent the same. */
  public static void suppose(World world, Actor actor) {
    world.put(actor);
  }
}
