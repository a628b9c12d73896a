package hustings.model.network;

import hustings.model.topology.Link;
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
 *   <li>Otherwise any start, delivery, timeout or fault that is enabled.
 * </ol>
 */
public final class Rules {
  private Rules() {}

  /**
   * Every event that may come next, except that of several owed starts only the first is listed.
   */
  public static List<Event> events(World world) {
    List<Event> events = new ArrayList<>();
    if (world.owedStarts() > 0) {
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
      events.addAll(timeouts(world));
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
    for (int port = 0; port < site.channels().size(); port++) {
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
    for (int position = 0; position < (fifo ? Math.min(among, 1) : among); position++) {
      if (channel.canDeliver(position, fifo)) {
        events.add(new Event.Deliver(node, port, position));
      }
    }
  }

  /** The timers that may fire, when no start is owed and no round is under way. */
  public static List<Event.Timeout> timeouts(World world) {
    List<Event.Timeout> earliest = new ArrayList<>();
    if (world.pendingTimers() == 0
        || (world.inFlight() > 0 && !world.configuration().conditions().earlyTimeouts())) {
      return earliest;
    }
    long soonest = Long.MAX_VALUE;
    for (int node = 0; node < world.configuration().nodes(); node++) {
      for (Timer timer : world.actor(node).timers()) {
        if (timer.isPending() && timer.remaining() <= soonest) {
          if (timer.remaining() < soonest) {
            soonest = timer.remaining();
            earliest.clear();
          }
          earliest.add(new Event.Timeout(node, timer.name()));
        }
      }
    }
    return earliest;
  }

  /** The faults that may happen, when no start is owed and no round is under way. */
  public static List<Event> faults(World world) {
    List<Event> events = new ArrayList<>();
    Budget budget = world.globals().budget();
    Topology topology = world.configuration().topology();
    for (int node = 0; node < topology.nodes() && !budget.isSpent(); node++) {
      offer(world, new Event.Crash(node), events);
      offer(world, new Event.Recover(node), events);
      offer(world, new Event.Leave(node), events);
      for (int port = 0; port < topology.ports(node); port++) {
        offer(world, new Event.Join(node, topology.linkIndex(node, port)), events);
        int size = world.channel(node, port).size();
        for (int position = 0; position < size; position++) {
          offer(world, new Event.Lose(node, port, position), events);
          for (int to = position + 1; to <= size && budget.duplicates() > 0; to++) {
            offer(world, new Event.Duplicate(node, port, position, to), events);
          }
        }
      }
    }
    for (int link = 0; link < topology.links().size() && budget.changes() > 0; link++) {
      offer(world, world.isUp(link) ? new Event.LinkDown(link) : new Event.LinkUp(link), events);
    }
    return events;
  }

  private static void offer(World world, Event fault, List<Event> events) {
    if (allowsFault(world, fault)) {
      events.add(fault);
    }
  }

  /** Whether an event, which may name nodes, ports or links that do not exist, may come next. */
  public static boolean allows(World world, Event event) {
    if (event instanceof Event.Local local && !isNode(world, local.node())) {
      return false;
    }
    if (world.owedStarts() > 0) {
      return event instanceof Event.Start start
          && world.actor(start.node()).starting() == Actor.Starting.MUST;
    }
    if (world.globals().turn() != Globals.BETWEEN_ROUNDS) {
      return event instanceof Event.Local local && turn(world).contains(local);
    }
    boolean rounds = world.configuration().spec().rounds();
    if (event instanceof Event.Start start) {
      return world.actor(start.node()).canStart();
    } else if (event instanceof Event.Deliver deliver) {
      return !rounds
          && channel(world, deliver.node(), deliver.port())
              .canDeliver(deliver.position(), world.configuration().conditions().fifo());
    } else if (event instanceof Event.Timeout timeout) {
      return timeouts(world).contains(timeout);
    } else if (event instanceof Event.NextRound) {
      return rounds && roundsGoOn(world);
    }
    return allowsFault(world, event);
  }

  private static boolean allowsFault(World world, Event event) {
    Budget budget = world.globals().budget();
    if (event instanceof Event.Lose lose) {
      return budget.losses() > 0
          && channel(world, lose.node(), lose.port()).isFirstOfItsKind(lose.position());
    } else if (event instanceof Event.Duplicate copy) {
      return budget.duplicates() > 0
          && channel(world, copy.node(), copy.port())
              .canDuplicate(copy.position(), copy.to(), world.configuration().conditions().fifo());
    } else if (event instanceof Event.Crash crash) {
      return budget.crashes() > 0 && is(world, crash.node(), Actor.Life.LIVE);
    } else if (event instanceof Event.Recover recover) {
      return budget.recoveries() > 0 && is(world, recover.node(), Actor.Life.CRASHED);
    }
    return budget.changes() > 0 && allowsChange(world, event);
  }

  private static boolean allowsChange(World world, Event event) {
    List<Link> links = world.configuration().topology().links();
    if (event instanceof Event.Leave leave) {
      return is(world, leave.node(), Actor.Life.LIVE);
    } else if (event instanceof Event.LinkDown down) {
      return isLink(links, down.link()) && world.isUp(down.link());
    } else if (event instanceof Event.LinkUp up) {
      return isLink(links, up.link())
          && !world.isUp(up.link())
          && is(world, links.get(up.link()).a(), Actor.Life.LIVE)
          && is(world, links.get(up.link()).b(), Actor.Life.LIVE);
    } else if (event instanceof Event.Join join && isLink(links, join.link())) {
      Link link = links.get(join.link());
      return (link.a() == join.node() || link.b() == join.node())
          && is(world, join.node(), Actor.Life.ABSENT)
          && is(world, link.other(join.node()), Actor.Life.LIVE);
    }
    return false;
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

  /**
   * Whether a run that has come back to this state could go round for ever. It could not while a
   * start is awaited, since that start comes in the end.
   */
  public static boolean mayRepeat(World world) {
    return world.awaitedStarts() == 0;
  }

  /** Whether another round would do anything. */
  private static boolean roundsGoOn(World world) {
    if (world.inFlight() > 0) {
      return true;
    }
    for (int node = 0; node < world.configuration().nodes(); node++) {
      Actor actor = world.actor(node);
      if (actor.isLive()) {
        Reaction round = actor.react(Input.ROUND);
        if (round.violation() != null || !round.sends().isEmpty() || !round.after().equals(actor)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isNode(World world, int node) {
    return node >= 0 && node < world.configuration().nodes();
  }

  private static boolean isLink(List<Link> links, int link) {
    return link >= 0 && link < links.size();
  }

  private static boolean is(World world, int node, Actor.Life life) {
    return isNode(world, node) && world.actor(node).life() == life;
  }

  private static Channel channel(World world, int node, int port) {
    boolean exists =
        isNode(world, node) && port >= 0 && port < world.configuration().topology().ports(node);
    return exists ? world.channel(node, port) : Channel.CLOSED;
  }
}
