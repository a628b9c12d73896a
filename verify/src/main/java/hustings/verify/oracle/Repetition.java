package hustings.verify.oracle;

import hustings.model.network.Budget;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Outcome;
import hustings.model.network.Reaction;
import hustings.model.network.World;
import hustings.verify.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A run that ends with one message arriving twice in a row. Random duplicates seldom hit the few
 * messages for which that matters, such as a result that must be counted once.
 *
 * @param life that of the node which gets the message
 * @param before the events up to the first arrival
 */
public record Repetition(Life life, List<Event> before, Event.Deliver delivery) {
  /** The run with one starter, which is short. */
  private static final int SEED = 1;

  private static final int MOST_EVENTS = 5_000;

  /** One for each message of a run; none unless the configuration allows a duplicate. */
  public static List<Repetition> in(Configuration configuration) {
    List<Repetition> repetitions = new ArrayList<>();
    if (configuration.conditions().budget().duplicates() == 0) {
      return repetitions;
    }
    Configuration calm = configuration.with(configuration.conditions().with(Budget.NONE));
    List<Outcome> run = Executions.sample(calm, SEED, Limits.none());
    List<Event> events = run.stream().map(Outcome::event).toList();
    Map<Integer, List<Reaction>> histories = new HashMap<>();
    for (int index = 0; index < Math.min(run.size(), MOST_EVENTS); index++) {
      Reaction first = run.get(index).reaction();
      if (first == null) {
        continue;
      }
      Life.requireAnswer(configuration, first);
      List<Reaction> history =
          histories.computeIfAbsent(first.before().node(), node -> new ArrayList<>());
      history.add(first);
      // Under rounds, faults fall only between them.
      if (events.get(index) instanceof Event.Deliver delivery && !configuration.spec().rounds()) {
        List<Reaction> twice = new ArrayList<>(history);
        Reaction second = first.after().react(first.input());
        twice.add(second);
        Life.requireAnswer(configuration, second);
        repetitions.add(
            new Repetition(Life.of(configuration, twice), events.subList(0, index), delivery));
      }
    }
    return repetitions;
  }

  List<Outcome> execution() {
    int position = delivery.position();
    List<Event> events = new ArrayList<>(before);
    events.addAll(
        List.of(
            new Event.Duplicate(delivery.node(), delivery.port(), position, position + 1),
            delivery,
            delivery));
    World world = World.initial(life.configuration());
    return events.stream().map(world::apply).toList();
  }
}
