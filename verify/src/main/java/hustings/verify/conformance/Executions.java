package hustings.verify.conformance;

import hustings.model.network.Configuration;
import hustings.model.network.Duplicate;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Outcome;
import hustings.model.network.Reaction;
import hustings.model.network.Rules;
import hustings.model.network.World;
import hustings.verify.Limits;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Simulator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Seeded executions of the reference, for networks whose states cannot all be listed. */
public final class Executions {
  /** Where a run that does not end is cut off: this many events for each node, and each port. */
  private static final int EVENTS_PER_END = 200;

  private Executions() {}

  /** The execution that a seed stands for. */
  public static List<Outcome> sample(Configuration configuration, int seed, Limits limits) {
    List<Outcome> execution = new ArrayList<>();
    Simulator simulator =
        new Simulator(configuration)
            .schedule(seed % 2 == 0 ? Schedule.random(seed) : Schedule.skewed(seed))
            .limits(limits)
            .maxEvents(mostEvents(configuration))
            .observer((outcome, step, world) -> execution.add(outcome));
    // A lone starter reaches nodes that are still asleep, which a crowd of them seldom does.
    (seed % 4 == 1 ? simulator.starters(1) : simulator).run();
    return execution;
  }

  /**
   * Tries for an execution that gives a node a certain history. The node takes only the next input
   * of that history, and the others move at random. It is for reactions to starts and messages.
   */
  static Optional<List<Outcome>> steer(NodeHistory wanted, int seed) {
    Configuration configuration = wanted.configuration();
    Random random = new Random(seed);
    World world = World.initial(configuration);
    List<Outcome> execution = new ArrayList<>();
    List<Input> inputs = wanted.reactions().stream().map(Reaction::input).toList();
    int given = 0;
    while (given < inputs.size() && execution.size() < mostEvents(configuration)) {
      Event own = eventFor(world, wanted.node(), inputs.get(given));
      if (Rules.allows(world, own)) {
        if (own instanceof Event.Deliver deliver && inputs.lastIndexOf(inputs.get(given)) > given) {
          int position = deliver.position();
          Event copy = new Duplicate(deliver.node(), deliver.port(), position, position + 1);
          if (Rules.allows(world, copy)) {
            execution.add(world.apply(copy));
          }
        }
        execution.add(world.apply(own));
        given++;
        continue;
      }
      List<Event> others = othersEvents(world, wanted.node(), seed % 2 == 0);
      if (others.isEmpty()) {
        break;
      }
      execution.add(world.apply(others.get(random.nextInt(others.size()))));
    }
    return given == inputs.size() ? Optional.of(execution) : Optional.empty();
  }

  /**
   * The other nodes' events.
   *
   * @param patient a node starts only once nothing is left to deliver
   */
  private static List<Event> othersEvents(World world, int node, boolean patient) {
    List<Event> events = new ArrayList<>();
    for (int other = 0; other < world.configuration().nodes(); other++) {
      if (other != node) {
        Rules.siteEvents(world.site(other), world.configuration().conditions().fifo()).stream()
            .filter(event -> Rules.allows(world, event))
            .forEach(events::add);
      }
    }
    if (patient && events.stream().anyMatch(Event.Deliver.class::isInstance)) {
      events.removeIf(Event.Start.class::isInstance);
    }
    return events;
  }

  private static Event eventFor(World world, int node, Input input) {
    return input instanceof Input.Receive receive
        ? new Event.Deliver(
            node, receive.port(), world.channel(node, receive.port()).items().indexOf(input))
        : new Event.Start(node);
  }

  private static long mostEvents(Configuration configuration) {
    return (long) EVENTS_PER_END * (configuration.nodes() + configuration.topology().ends());
  }
}
