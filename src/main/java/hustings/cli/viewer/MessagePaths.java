package hustings.cli.viewer;

import hustings.model.network.Duplicate;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Lose;
import hustings.model.network.Outcome;
import hustings.model.network.World;
import hustings.model.topology.Topology;
import hustings.verify.trace.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    Flight(Outcome.Posted posted, int sent) {
      node = posted.node();
      port = posted.port();
      item = posted.item();
      this.sent = sent;
    }
  }

  private final List<Flight> all = new ArrayList<>();
  private final Map<Integer, List<Flight>> byEnd = new HashMap<>();
  private final Map<Integer, Flight> subjects = new HashMap<>();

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
    if (event instanceof Event.Deliver deliver) {
      end(index, queue(topology, deliver.node(), deliver.port()), deliver.position(), step)
              .delivered =
          true;
    } else if (event instanceof Lose lose) {
      end(index, queue(topology, lose.node(), lose.port()), lose.position(), step);
    } else if (event instanceof Duplicate copy) {
      subjects.put(index, find(queue(topology, copy.node(), copy.port()), copy.position(), step));
    }
    for (Outcome.Posted posted : step.outcome().posted()) {
      Flight flight = new Flight(posted, index);
      List<Flight> queue = queue(topology, posted.node(), posted.port());
      queue.add(event instanceof Duplicate copy ? copy.to() : queue.size(), flight);
      all.add(flight);
    }
    if (event.isStructural()) {
      byEnd.values().forEach(queue -> queue.removeIf(flight -> wasSweptAway(flight, index, world)));
    }
  }

  private static boolean wasSweptAway(Flight flight, int index, World world) {
    if (!world.channel(flight.node, flight.port).items().contains(flight.item)) {
      flight.ended = index;
    }
    return flight.ended != NEVER;
  }

  private List<Flight> queue(Topology topology, int node, int port) {
    return byEnd.computeIfAbsent(topology.end(node, port), end -> new ArrayList<>());
  }

  private Flight end(int index, List<Flight> queue, int position, Step step) {
    Flight flight = find(queue, position, step);
    queue.remove(flight);
    flight.ended = index;
    subjects.put(index, flight);
    return flight;
  }

  /** An unordered link keeps its messages sorted, so there the position may point at another. */
  private static Flight find(List<Flight> queue, int position, Step step) {
    return queue.get(position).item.equals(step.item())
        ? queue.get(position)
        : queue.stream()
            .filter(flight -> flight.item.equals(step.item()))
            .findFirst()
            .orElseThrow();
  }
}
