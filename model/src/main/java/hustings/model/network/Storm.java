package hustings.model.network;

import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.List;

/** How the storm ends, and how far a search follows the terms before and after that. */
public final class Storm {
  private Storm() {}

  /**
   * Whether the calm may begin. Under early timeouts alone it would change nothing until a timer
   * runs.
   */
  static boolean mayEnd(World world) {
    if (!world.globals().phase().storm()) {
      return world.isEarly() && world.pendingTimers() > 0;
    }
    // A start that is put off would use up the calm's terms.
    return world.awaitedStarts() == 0 || !world.configuration().spec().hasTerms();
  }

  /** Whether a search goes on to the calm from here. */
  public static boolean searchEnds(World world) {
    Configuration configuration = world.configuration();
    return mayEnd(world)
        && (!configuration.spec().hasTerms()
            || (configuration.properties().anyLiveness()
                && highestTerm(world, List.of()) <= configuration.conditions().terms().calmFrom()));
  }

  static void end(World world) {
    Configuration configuration = world.configuration();
    Topology topology = configuration.topology();
    long flight = configuration.conditions().timing().longestFlight();
    // With no delay, whatever arrives late could as well have arrived in the storm.
    boolean late = configuration.conditions().lossy() && flight > 0;
    for (int node = 0; node < topology.nodes(); node++) {
      Actor actor = world.actor(node);
      // What is broken now stays so, and so a disk or the cause of a silence no longer matters.
      world.put((actor.isLive() ? actor : Actor.gone(configuration, node, actor.life())).calmed());
      for (int port = 0; port < topology.ports(node); port++) {
        Channel channel = world.channel(node, port);
        world.put(
            node,
            port,
            (late && actor.isLive() ? channel : channel.withoutStale()).with(channel.carries(), 0));
      }
    }
    List<Integer> leftOut =
        configuration.spec().hasTerms() ? new Quorum(world).leftOut() : List.of();
    world.put(world.globals().calmed(new Globals.Phase(false, late ? flight : -1, leftOut)));
  }

  /** Lets some ticks pass for the messages that the storm left behind. */
  static void elapse(World world, long ticks) {
    Globals.Phase phase = world.globals().phase();
    Topology topology = world.configuration().topology();
    if (phase.lateFor() >= 0) {
      world.put(
          world
              .globals()
              .with(
                  new Globals.Phase(
                      false, Math.max(-1, phase.lateFor() - ticks), phase.leftOut())));
      for (int node = 0; node < topology.nodes() && ticks > phase.lateFor(); node++) {
        for (int port = 0; port < topology.ports(node); port++) {
          world.put(node, port, world.channel(node, port).withoutStale());
        }
      }
    }
  }

  /**
   * The node that a search leaves out next, or -1. The algorithm's own properties may speak of it,
   * and then it is followed for as long as its terms last.
   */
  public static int nextLeftOut(World world) {
    for (int node : world.globals().phase().leftOut()) {
      if (!isWatched(world)
          || (world.actor(node).state().term() > world.configuration().conditions().terms().last()
              && canAct(world, node))) {
        return node;
      }
    }
    return -1;
  }

  private static boolean isWatched(World world) {
    return world.configuration().properties().anyDeclared();
  }

  private static boolean canAct(World world, int node) {
    boolean can = !world.actor(node).timers().isEmpty();
    for (Channel channel : world.site(node).channels()) {
      can |= channel.carries() || channel.size() > 0;
    }
    return can;
  }

  static void leaveOut(World world, int node) {
    Topology topology = world.configuration().topology();
    for (int port = 0; port < topology.ports(node); port++) {
      int other = topology.neighbour(node, port);
      int farPort = topology.farPort(node, port);
      world.put(node, port, Channel.CLOSED);
      world.put(other, farPort, world.channel(other, farPort).with(false, 0));
    }
    if (isWatched(world)) {
      world.put(world.actor(node).withoutTimers());
      return;
    }
    world.put(Actor.gone(world.configuration(), node, Actor.Life.ABSENT).calmed());
    Globals.Phase phase = world.globals().phase();
    List<Integer> others = new ArrayList<>(phase.leftOut());
    others.remove(Integer.valueOf(node));
    world.put(world.globals().with(new Globals.Phase(false, phase.lateFor(), others)));
  }

  /** Whether a node that matters has gone past the terms that the calm may use. */
  public static boolean isPastBound(World world) {
    Globals.Phase phase = world.globals().phase();
    return world.configuration().spec().hasTerms()
        && !phase.storm()
        && highestTerm(world, phase.leftOut()) > world.configuration().conditions().terms().last();
  }

  /** Whether a search follows a handler's call: the storm reaches no term above its bound. */
  public static boolean admits(Globals globals, Reaction reaction) {
    return !globals.phase().storm() || !raisesTermTooFar(reaction);
  }

  public static boolean raisesTermTooFar(Reaction reaction) {
    Configuration configuration = reaction.before().self().configuration();
    long term = configuration.spec().hasTerms() ? reaction.after().state().term() : 0;
    return term > configuration.conditions().terms().storm()
        && term > reaction.before().state().term();
  }

  static Violation unsettled(World world) {
    Terms terms = world.configuration().conditions().terms();
    return new Violation(
        world.configuration().properties().ofUnsettledTerms(),
        "however the coins fall, the calm can be kept from settling within "
            + terms.settleWithin()
            + " more terms, up to term "
            + terms.last()
            + "; --settle-within allows more",
        List.of());
  }

  private static long highestTerm(World world, List<Integer> except) {
    long highest = 0;
    for (int node = 0; node < world.configuration().nodes(); node++) {
      highest =
          except.contains(node) ? highest : Math.max(highest, world.actor(node).state().term());
    }
    return highest;
  }
}
