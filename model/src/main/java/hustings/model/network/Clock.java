package hustings.model.network;

import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When time may pass, and when timers may fire. Time passes only while no message or timer is
 * overdue, and only while some timer runs, since nothing else can tell.
 */
public final class Clock {
  private Clock() {}

  public static @Nullable Timer find(List<Timer> timers, String name) {
    for (int index = 0; index < timers.size(); index++) {
      if (timers.get(index).name().equals(name)) {
        return timers.get(index);
      }
    }
    return null;
  }

  /** The timers that may fire now. */
  public static List<Event.Timeout> timeouts(World world) {
    List<Event.Timeout> events = new ArrayList<>();
    for (int node = 0;
        node < world.configuration().nodes() && events.size() < world.readyTimers();
        node++) {
      for (Timer timer : world.actor(node).timers()) {
        if (timer.mayFire()) {
          events.add(new Event.Timeout(node, timer.name()));
        }
      }
    }
    return events;
  }

  /** The most ticks that may pass now. */
  public static long limit(World world) {
    long flight = world.configuration().conditions().timing().longestFlight();
    if (world.pendingTimers() == 0 || world.isEarly() || (flight == 0 && world.inFlight() > 0)) {
      return 0;
    }
    Topology topology = world.configuration().topology();
    long limit = Long.MAX_VALUE;
    for (int node = 0; node < topology.nodes(); node++) {
      limit = Math.min(limit, world.actor(node).latest());
      for (int port = 0; port < topology.ports(node) && world.inFlight() > 0; port++) {
        Channel channel = world.channel(node, port);
        limit = channel.owed() == 0 ? limit : Math.min(limit, flight - channel.oldest());
      }
    }
    return limit;
  }

  /** The ticks until some timer may fire. */
  public static long soonest(World world) {
    long soonest = Long.MAX_VALUE;
    for (int node = 0; node < world.configuration().nodes(); node++) {
      soonest = Math.min(soonest, world.actor(node).earliest());
    }
    return soonest;
  }

  /** The ticks that a search lets pass next, or 0 if none may. */
  static long next(World world) {
    long limit = limit(world);
    if (limit == 0) {
      return 0;
    }
    boolean open = world.inFlight() > 0 || isOpen(world.globals());
    for (int node = 0; node < world.configuration().nodes(); node++) {
      open |= world.actor(node).canStart();
    }
    return next(world.configuration().conditions().timing().grid(), limit, soonest(world), open);
  }

  /**
   * The same, from its parts.
   *
   * @param open a start, a delivery or a fault could come before the soonest timer
   */
  public static long next(TimeGrid grid, long limit, long soonest, boolean open) {
    long step = grid.step() == 0 ? limit : grid.step();
    return Math.min(limit, open || soonest == 0 ? step : soonest);
  }

  /** Whether a fault, the calm or a stale message could come at any moment. */
  public static boolean isOpen(Globals globals) {
    return globals.allowsFaults() || globals.phase().storm() || globals.phase().lateFor() >= 0;
  }
}
