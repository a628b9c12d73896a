package hustings.verify.explore;

import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.World;
import hustings.verify.explore.StormRules.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A state of the storm, which stands for all its images, and the way to it. */
final class StormState {
  /** The state is the image, under a permutation, of where a step from another leads. */
  record Origin(StormState parent, Step step, int permutation) {}

  private record Taken(Step step, BitSet sent, boolean changesTuple) {}

  final Tuple tuple;

  /** The words of the set. */
  final long[] messages;

  final int depth;
  final int faults;
  final long terms;
  final int size;
  boolean superseded;

  private final @Nullable Origin origin;

  StormState(Tuple tuple, BitSet set, @Nullable Origin origin) {
    this.tuple = tuple;
    this.origin = origin;
    messages = set.toLongArray();
    depth = origin == null ? 0 : origin.parent.depth + 1;
    faults = origin == null ? 0 : origin.parent.faults + (origin.step.answer() == null ? 1 : 0);
    long sum = 0;
    for (ActorCell actor : tuple.actors) {
      sum += actor.term;
    }
    terms = sum;
    size = set.cardinality();
  }

  /**
   * The events that lead to an image of the state, and perhaps one step on, less the steps whose
   * messages nobody needs.
   */
  List<Event> path(StormRules rules, int permutation, @Nullable Step further) {
    List<Taken> all = everyStep(rules, permutation);
    Deque<Step> steps = new ArrayDeque<>();
    if (further != null) {
      steps.add(rules.image(tuple, further, permutation));
    }
    BitSet needed = new BitSet();
    for (int index = all.size(); index >= 0; index--) {
      if (index < all.size()
          && (all.get(index).changesTuple || all.get(index).sent.intersects(needed))) {
        steps.addFirst(all.get(index).step);
      }
      if (!steps.isEmpty() && steps.getFirst().message() != StormRules.NONE) {
        needed.set(steps.getFirst().message());
      }
    }
    World world = World.initial(rules.tables.configuration);
    List<Event> events = new ArrayList<>();
    steps.forEach(step -> events.add(world.apply(event(rules.tables, world, step)).event()));
    return events;
  }

  /** Undoes the renamings on the way back, so that the steps are those of one execution. */
  private List<Taken> everyStep(StormRules rules, int permutation) {
    record Stage(@Nullable Step step, Tuple reached) {}
    Deque<Stage> line = new ArrayDeque<>();
    StormState at = this;
    int renaming = permutation;
    for (Origin from = origin; from != null; at = from.parent, from = at.origin) {
      Tuple reached = rules.tuples.image(at.tuple, renaming);
      renaming = rules.symmetry.group.after(renaming, from.permutation);
      line.addFirst(new Stage(rules.image(from.parent.tuple, from.step, renaming), reached));
    }
    line.addFirst(new Stage(null, at.tuple));
    List<Taken> all = new ArrayList<>();
    BitSet set = new BitSet();
    for (Stage stage : line) {
      if (stage.step != null) {
        all.add(new Taken(stage.step, newlySent(rules, stage.reached, stage.step, set), true));
      }
      for (Step step : rules.saturate(stage.reached, (BitSet) set.clone())) {
        all.add(new Taken(step, newlySent(rules, stage.reached, step, set), false));
      }
    }
    return all;
  }

  private static BitSet newlySent(StormRules rules, Tuple tuple, Step step, BitSet set) {
    BitSet sent = (BitSet) set.clone();
    HandlerResult answer = step.answer();
    if (answer != null) {
      rules.send(tuple, answer, set);
    }
    sent.xor(set);
    return sent;
  }

  private static Event event(Tables tables, World world, Step step) {
    HandlerResult answer = step.answer();
    if (answer == null) {
      return StormRules.fault(world.actor(step.node()).isLive(), step.node());
    }
    Input input = tables.input(step.node(), step.input());
    if (input instanceof Input.Receive receive) {
      int position = world.channel(step.node(), receive.port()).items().indexOf(receive);
      if (position < 0) {
        throw new StateGraph.Unrepeatable();
      }
      return new Event.Deliver(step.node(), receive.port(), position, answer.choices);
    }
    return input instanceof Input.Timeout timeout
        ? new Event.Timeout(step.node(), timeout.name(), answer.choices)
        : new Event.Start(step.node(), answer.choices);
  }
}
