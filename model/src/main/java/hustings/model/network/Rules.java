package hustings.model.network;

import hustings.model.Fault;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.List;

/**
 * Which events may come next.
 *
 * <ol>
 *   <li>While some node must start, only such starts may.
 *   <li>Within a round, nodes take turns in node order: each gets what is due, port by port, and
 *       then its round input.
 *   <li>Otherwise any start, delivery, timeout or fault that is enabled, the passing of time, or
 *       the calm.
 * </ol>
 *
 * <p>An event is listed once, with its coins left open; {@link Outcome#alternative} leads through
 * their outcomes.
 */
public final class Rules {
  private Rules() {}

  /**
   * Every event that may come next, except that of several owed starts only the first is listed,
   * and that the bounds of {@link Storm} are kept.
   */
  public static List<Event> events(World world) {
    List<Event> events = new ArrayList<>();
    int leftOut = Storm.nextLeftOut(world);
    if (leftOut >= 0) {
      events.add(new Event.LeaveOut(leftOut));
    } else if (Storm.isPastBound(world)) {
      return events;
    } else if (world.owedStarts() > 0) {
      int node = 0;
      while (world.actor(node).starting() != Actor.Starting.MUST) {
        node++;
      }
      events.add(new Event.Start(node));
    } else if (world.globals().turn() != Globals.BETWEEN_ROUNDS) {
      events.addAll(turn(world));
    } else {
      if (!world.configuration().spec().rounds()) {
        for (int node = 0; node < world.configuration().nodes(); node++) {
          events.addAll(siteEvents(world.site(node), world.configuration().conditions().fifo()));
        }
      } else if (roundsGoOn(world)) {
        events.add(new Event.NextRound());
      }
      events.addAll(Clock.timeouts(world));
      long ticks = Clock.next(world);
      if (ticks > 0) {
        events.add(new Event.Elapse(ticks));
      }
      if (Storm.searchEnds(world)) {
        events.add(new Event.Calm());
      }
      events.addAll(faults(world));
    }
    return events;
  }

  /** A node's start and deliveries, when no start is owed and there are no rounds. */
  public static List<Event.Local> siteEvents(Site site, boolean fifo) {
    List<Event.Local> events = new ArrayList<>();
    int node = site.actor().node();
    if (site.actor().canStart()) {
      events.add(new Event.Start(node));
    }
    for (int port = 0; port < site.channels().size() && site.actor().isLive(); port++) {
      Channel channel = site.channels().get(port);
      addDeliveries(node, port, channel, channel.size(), fifo, events);
    }
    return events;
  }

  /** What may come next while a round is under way. */
  public static List<Event.Local> turn(World world) {
    List<Event.Local> events = new ArrayList<>();
    int node = world.globals().turn();
    for (int port = 0;
        port < world.configuration().topology().ports(node) && events.isEmpty();
        port++) {
      Channel channel = world.channel(node, port);
      addDeliveries(
          node, port, channel, channel.due(), world.configuration().conditions().fifo(), events);
    }
    if (events.isEmpty()) {
      events.add(new Event.Round(node));
    }
    return events;
  }

  private static void addDeliveries(
      int node, int port, Channel channel, int among, boolean fifo, List<Event.Local> events) {
    for (int position = 0;
        position < (fifo ? Math.min(among, channel.stale() + 1) : among);
        position++) {
      if (channel.canDeliver(position, fifo)) {
        events.add(new Event.Deliver(node, port, position));
      }
    }
  }

  /** The faults that may happen, when no start is owed and no round is under way. */
  public static List<FaultEvent> faults(World world) {
    List<FaultEvent> events = new ArrayList<>();
    Budget budget = world.globals().budget();
    Topology topology = world.configuration().topology();
    for (int node = 0; node < topology.nodes() && !budget.isSpent(); node++) {
      for (Fault kind : Fault.COUNTED) {
        if (budget.allows(kind)) {
          for (FaultEvent fault : FaultEvent.atNode(kind, world, node)) {
            offer(world, fault, events);
          }
        }
      }
    }
    for (int link = 0; link < topology.links().size() && budget.allows(Fault.CHANGE); link++) {
      offer(world, FaultEvent.atLink(world, link), events);
    }
    for (Cut cut : world.globals().cuts()) {
      events.add(new Heal(cut.from(), cut.to(), cut.bothWays()));
    }
    return events;
  }

  private static void offer(World world, FaultEvent fault, List<FaultEvent> events) {
    if (fault.isEnabled(world)) {
      events.add(fault);
    }
  }

  /** Whether an event, which may name nodes, ports or links that do not exist, may come next. */
  public static boolean allows(World world, Event event) {
    if (event instanceof Event.Local local && !world.hasNode(local.node())) {
      return false;
    }
    if (world.owedStarts() > 0) {
      return event instanceof Event.Start start
          && world.actor(start.node()).starting() == Actor.Starting.MUST;
    }
    if (world.globals().turn() != Globals.BETWEEN_ROUNDS) {
      return event instanceof Event.Local local && turn(world).contains(local.with(List.of()));
    }
    boolean rounds = world.configuration().spec().rounds();
    if (event instanceof Event.Start start) {
      return world.actor(start.node()).canStart();
    } else if (event instanceof Event.Deliver deliver) {
      return !rounds
          && world.actor(deliver.node()).isLive()
          && world
              .channelOrClosed(deliver.node(), deliver.port())
              .canDeliver(deliver.position(), world.configuration().conditions().fifo());
    } else if (event instanceof Event.Timeout timeout) {
      Timer timer = Clock.find(world.actor(timeout.node()).timers(), timeout.name());
      return timer != null && timer.mayFire();
    } else if (event instanceof Event.Elapse elapse) {
      return elapse.ticks() > 0 && elapse.ticks() <= Clock.limit(world);
    } else if (event instanceof Event.Calm) {
      return Storm.mayEnd(world);
    } else if (event instanceof Event.LeaveOut leave) {
      return world.globals().phase().leftOut().contains(leave.node());
    } else if (event instanceof Event.PassBound) {
      return Storm.isPastBound(world) && world.configuration().properties().judgesTerms();
    } else if (event instanceof Event.NextRound) {
      return rounds && roundsGoOn(world);
    }
    return event instanceof FaultEvent fault
        && (fault.isFree() || world.globals().budget().allows(fault.kind()))
        && fault.isEnabled(world);
  }

  /** Whether nothing more has to happen. Optional starts and unspent faults do not count. */
  public static boolean isQuiescent(World world) {
    return world.inFlight() == 0
        && world.owedStarts() == 0
        && world.awaitedStarts() == 0
        && world.pendingTimers() == 0
        && world.globals().turn() == Globals.BETWEEN_ROUNDS
        && !(world.configuration().spec().rounds() && roundsGoOn(world));
  }

  /** Whether another round would do anything. */
  static boolean roundsGoOn(World world) {
    if (world.inFlight() > 0) {
      return true;
    }
    for (int node = 0; node < world.configuration().nodes(); node++) {
      Actor actor = world.actor(node);
      if (actor.isLive()) {
        Reaction round = actor.react(Input.ROUND);
        if (round.violation() != null
            || round.isRandom()
            || !round.sends().isEmpty()
            || !round.after().equals(actor)) {
          return true;
        }
      }
    }
    return false;
  }
}
