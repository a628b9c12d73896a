package hustings.cli.viewer;

import hustings.model.network.Channel;
import hustings.model.network.Duplicate;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Outcome;
import hustings.model.network.World;
import hustings.model.topology.Topology;
import hustings.verify.trace.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows each message and link notice of a trace from the step that sent it to its end. */
final class MessagePaths {
  static final int NEVER = -1;

  /** One item on its way to a port of a node. Steps are numbered from 0. */
  static final class Flight {
    final int node;
    final int port;
    final Input item;
    final int sent;
    int ended = NEVER;
    boolean delivered;

    /** It was sent on a lossy link, which may deliver it any number of times. */
    final boolean stale;

    Flight(Outcome.Posted posted, int sent, boolean stale) {
      this.stale = stale;
      node = posted.node();
      port = posted.port();
      item = posted.item();
      this.sent = sent;
    }
  }

  private final List<Flight> all = new ArrayList<>();
  private final Map<Integer, List<Flight>> byEnd = new HashMap<>();
  private final Map<Integer, Flight> subjects = new HashMap<>();
  private final Map<Outcome.Posted, Integer> lastSentStale = new HashMap<>();

  List<Flight> all() {
    return all;
  }

  /** What a step delivered, lost or copied. */
  @Nullable Flight subject(int step) {
    return subjects.get(step);
  }

  /** Takes in a step that has just been applied to the world. */
  void follow(int index, Step step, World world) {
    Topology topology = world.configuration().topology();
    Event event = step.event();
    if (event instanceof Event.OnMessage on) {
      Flight flight = find(on, Objects.requireNonNull(step.item()), world);
      subjects.put(index, flight);
      if (!(on instanceof Duplicate)) {
        queue(topology, on.node(), on.port()).remove(flight);
        flight.ended = index;
        flight.delivered = on instanceof Event.Deliver;
      }
    }
    boolean lossy = world.configuration().conditions().lossy();
    for (Outcome.Posted posted : step.outcome().posted()) {
      Flight flight =
          new Flight(
              posted,
              index,
              lossy && world.globals().phase().storm() && posted.item() instanceof Input.Receive);
      List<Flight> queue = queue(topology, posted.node(), posted.port());
      queue.add(event instanceof Duplicate copy && !lossy ? copy.to() : queue.size(), flight);
      all.add(flight);
      if (flight.stale) {
        lastSentStale.put(posted, index);
      }
    }
    if (event.isStructural()
        || event instanceof Event.Calm
        || event instanceof Event.LeaveOut
        || (lossy && event instanceof Event.Elapse)) {
      byEnd.values().forEach(queue -> queue.removeIf(flight -> wasSweptAway(flight, index, world)));
    }
  }

  private static boolean wasSweptAway(Flight flight, int index, World world) {
    Channel channel = world.channel(flight.node, flight.port);
    if (!channel
        .items()
        .subList(0, flight.stale ? channel.stale() : channel.size())
        .contains(flight.item)) {
      flight.ended = index;
    }
    return flight.ended != NEVER;
  }

  private List<Flight> queue(Topology topology, int node, int port) {
    return byEnd.computeIfAbsent(topology.end(node, port), end -> new ArrayList<>());
  }

  /** The flight that an event names. One that arrives again is a new flight from the same step. */
  private Flight find(Event.OnMessage on, Input item, World world) {
    List<Flight> queue = queue(world.configuration().topology(), on.node(), on.port());
    int position = on.position() - world.channel(on.node(), on.port()).stale();
    // An unordered link keeps its messages sorted, so there the position may point at another.
    if (position >= 0
        && position < queue.size()
        && !queue.get(position).stale
        && queue.get(position).item.equals(item)) {
      return queue.get(position);
    }
    for (Flight flight : queue) {
      if (flight.stale == (position < 0) && flight.item.equals(item)) {
        return flight;
      }
    }
    Outcome.Posted posted = new Outcome.Posted(on.node(), on.port(), item);
    Flight again = new Flight(posted, Objects.requireNonNull(lastSentStale.get(posted)), true);
    all.add(again);
    return again;
  }
}
