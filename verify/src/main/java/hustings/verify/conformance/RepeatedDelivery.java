package hustings.verify.conformance;

import hustings.model.Fault;
import hustings.model.network.Budget;
import hustings.model.network.Configuration;
import hustings.model.network.Duplicate;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Outcome;
import hustings.model.network.Reaction;
import hustings.model.network.World;
import hustings.verify.Limits;
import hustings.verify.simulate.Move;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A run that ends with a message arriving a second time. Random duplicates seldom hit the few
 * messages and moments for which that matters, such as a result that must be counted once.
 *
 * @param history that of the node which gets the message
 * @param calm the run without the copy
 * @param original the index in it of the first arrival
 */
public record RepeatedDelivery(NodeHistory history, List<Outcome> calm, int original) {
  /** The run with one starter, which is short. */
  private static final int SEED = 1;

  private static final int MOST_EVENTS = 5_000;

  /**
   * For each message of a run: that message again and, where links reorder, its node's first
   * message again. There are none unless the configuration allows a duplicate.
   */
  public static List<RepeatedDelivery> in(Configuration configuration) {
    List<RepeatedDelivery> repetitions = new ArrayList<>();
    // Under rounds, faults fall only between them.
    if (configuration.conditions().budget().get(Fault.DUPLICATE) == 0
        || configuration.spec().rounds()
        || configuration.conditions().lossy()) {
      return repetitions;
    }
    Configuration faultless = configuration.with(configuration.conditions().with(Budget.NONE));
    List<Outcome> run = Executions.sample(faultless, SEED, Limits.none());
    Map<Integer, List<Reaction>> histories = new HashMap<>();
    Map<Integer, Integer> firstArrivals = new HashMap<>();
    boolean timed = false;
    for (int index = 0; index < Math.min(run.size(), MOST_EVENTS); index++) {
      Reaction reaction = run.get(index).reaction();
      // A copy that is still in flight would have held time back.
      timed |= reaction == null || reaction.input() instanceof Input.Timeout;
      if (reaction == null) {
        continue;
      }
      NodeHistory.requireAnswer(configuration, reaction);
      int node = reaction.before().node();
      List<Reaction> reactions = histories.computeIfAbsent(node, unused -> new ArrayList<>());
      reactions.add(reaction);

      if (reaction.input() instanceof Input.Receive) {
        List<Outcome> calm = run.subList(0, index + 1);
        repetitions.add(of(configuration, reactions, calm, index));
        Integer first = firstArrivals.putIfAbsent(node, index);
        if (first != null && !timed && !configuration.conditions().fifo()) {
          repetitions.add(of(configuration, reactions, calm, first));
        }
      }
    }
    return repetitions;
  }

  private static RepeatedDelivery of(
      Configuration configuration, List<Reaction> reactions, List<Outcome> calm, int original) {
    Input message = Objects.requireNonNull(calm.get(original).reaction()).input();
    Reaction again = reactions.get(reactions.size() - 1).after().react(message);
    NodeHistory.requireAnswer(configuration, again);
    List<Reaction> longer = new ArrayList<>(reactions);
    longer.add(again);
    return new RepeatedDelivery(NodeHistory.of(configuration, longer), calm, original);
  }

  List<Outcome> execution() {
    World world = World.initial(history.configuration());
    List<Outcome> execution = new ArrayList<>();
    for (int index = 0; index <= calm.size(); index++) {
      Outcome outcome = calm.get(index < calm.size() ? index : original);
      // The copy shifts the places of other messages, so each is found by its content.
      Reaction reaction = outcome.reaction();
      Event event =
          new Move(outcome.event(), reaction == null ? null : reaction.input()).in(world, false);
      if (index == calm.size()) {
        event = ((Event.Local) event).with(List.of());
      }
      if (index == original && event instanceof Event.Deliver first) {
        execution.add(
            world.apply(
                new Duplicate(first.node(), first.port(), first.position(), first.position() + 1)));
      }
      execution.add(world.apply(event));
    }
    return execution;
  }
}
