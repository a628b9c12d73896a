package hustings.verify.explore;

import hustings.model.Fault;
import hustings.model.network.Channel;
import hustings.model.network.Crash;
import hustings.model.network.Cut;
import hustings.model.network.Event;
import hustings.model.network.FaultEvent;
import hustings.model.network.Globals;
import hustings.model.network.Recover;
import hustings.model.network.Rules;
import hustings.model.network.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps of a storm on lossy links, over a tuple and a set of numbered messages. */
final class StormRules {
  static final int NONE = -1;

  /** A handler's call, and the message that it takes; or, with no answer, a crash or a restart. */
  record Step(int node, int input, int message, @Nullable HandlerResult answer) {}

  interface Calls {
    void call(int node, int input, int message, HandlerResult answer);
  }

  /** All that a node's crash or restart reads, or all that it writes. */
  private record Surroundings(
      ActorCell actor, Cell<Globals> globals, Cell<List<Channel>> links, BitSet live) {}

  private static final class Message {
    final int end;
    final int node;
    final int input;
    int @Nullable [] images;

    Message(int end, int node, int input) {
      this.end = end;
      this.node = node;
      this.input = input;
    }
  }

  final Tables tables;
  final Symmetry symmetry;
  final Tuples tuples;

  private final List<Message> messages = new ArrayList<>();

  /** By end and input: the message's number plus one. */
  private final int[][] numbers;

  private final Map<Surroundings, List<Surroundings>> faults = new HashMap<>();

  StormRules(Tables tables, Symmetry symmetry) {
    this.tables = tables;
    this.symmetry = symmetry;
    tuples = new Tuples(tables, symmetry);
    numbers = new int[tables.ends][0];
  }

  /**
   * Every handler's call that may come next, with each outcome. Messages that join the set
   * meanwhile may be missed.
   */
  void forEachCall(Tuple tuple, BitSet set, Calls action) {
    int owed = tuple.owedStart();
    if (owed >= 0) {
      offer(tuple, owed, Tables.START, NONE, action);
      return;
    }
    for (int node = 0; node < tables.nodes; node++) {
      if (tuple.actors[node].canStart) {
        offer(tuple, node, Tables.START, NONE, action);
      }
      for (int timeout : tuple.actors[node].timeouts) {
        offer(tuple, node, timeout, NONE, action);
      }
    }
    for (int number = set.nextSetBit(0); number >= 0; number = set.nextSetBit(number + 1)) {
      Message message = messages.get(number);
      if (tuple.actors[message.node].live) {
        offer(tuple, message.node, message.input, number, action);
      }
    }
  }

  private void offer(Tuple tuple, int node, int input, int message, Calls action) {
    for (HandlerResult answer = symmetry.answer(tuple.actors[node], input);
        answer != null;
        answer = answer.other) {
      if (!answer.raisesTermTooFar) {
        action.call(node, input, message, answer);
      }
    }
  }

  Tuple after(Tuple tuple, HandlerResult answer) {
    return tuple.with(
        answer.next,
        answer.lead == null
            ? tuple.globals
            : tables.globalsValues.intern(tuple.globals.value.with(answer.lead)),
        tuple.links);
  }

  /** Adds what an answer sends, and says whether any of it is new. */
  boolean send(Tuple tuple, HandlerResult answer, BitSet set) {
    boolean grew = false;
    for (int index = 0; index < answer.ends.length; index++) {
      if (tuple.links.value.get(answer.ends[index]).carries()) {
        int message = number(answer.ends[index], answer.inputs[index]);
        grew |= !set.get(message);
        set.set(message);
      }
    }
    return grew;
  }

  private int number(int end, int input) {
    if (input >= numbers[end].length) {
      numbers[end] = Arrays.copyOf(numbers[end], 2 * input + 2);
    }
    if (numbers[end][input] == 0) {
      messages.add(new Message(end, tables.nodeAtEnd[end], input));
      numbers[end][input] = messages.size();
    }
    return numbers[end][input] - 1;
  }

  /** Takes the steps that change only the set until none adds to it, and gives those that did. */
  List<Step> saturate(Tuple tuple, BitSet set) {
    List<Step> taken = new ArrayList<>();
    Calls take =
        (node, input, message, answer) -> {
          if (answer.next == tuple.actors[node]
              && answer.violation == null
              && send(tuple, answer, set)) {
            taken.add(new Step(node, input, message, answer));
          }
        };
    for (int before = -1; before < taken.size(); ) {
      before = taken.size();
      forEachCall(tuple, set, take);
    }
    return taken;
  }

  /** The tuple after a node crashes or restarts, if it may. */
  @Nullable Tuple afterFault(Tuple tuple, int node) {
    BitSet live = new BitSet();
    for (int each = 0; each < tables.nodes; each++) {
      live.set(each, tuple.actors[each].live);
    }
    List<Surroundings> after =
        faults.computeIfAbsent(
            new Surroundings(tuple.actors[node], tuple.globals, tuple.links, live),
            before -> {
              if (!Rules.allows(tuples.world(tuple), fault(tuple, node))) {
                return List.of();
              }
              Tuple next = applyFault(tuple, node);
              symmetry.checkFault(
                  fault(tuple, node),
                  tuple.actors[node],
                  next.actors[node],
                  each -> tuples.world(tuples.image(tuple, each)));
              return List.of(new Surroundings(next.actors[node], next.globals, next.links, live));
            });
    return after.isEmpty()
        ? null
        : tuple.with(after.get(0).actor, after.get(0).globals, after.get(0).links);
  }

  private Tuple applyFault(Tuple tuple, int node) {
    return tuples.of(after(tuples.world(tuple), List.of(fault(tuple, node))));
  }

  private static FaultEvent fault(Tuple tuple, int node) {
    return fault(tuple.actors[node].live, node);
  }

  static FaultEvent fault(boolean live, int node) {
    return live ? new Crash(node) : new Recover(node);
  }

  /** Every way to spend the budget of cuts, the fewest first. */
  static List<List<Event>> cuts(World world) {
    List<Event> single =
        world.owedStarts() > 0
            ? List.of()
            : Rules.faults(world).stream()
                .filter(Cut.class::isInstance)
                .map(Event.class::cast)
                .toList();
    List<List<Event>> all = new ArrayList<>(List.of(List.of()));
    for (int next = 0;
        next < all.size() && all.get(next).size() < world.globals().budget().get(Fault.CUT);
        next++) {
      List<Event> some = all.get(next);
      for (Event more :
          single.subList(
              some.isEmpty() ? 0 : single.indexOf(some.get(some.size() - 1)) + 1, single.size())) {
        all.add(Stream.concat(some.stream(), Stream.of(more)).toList());
      }
    }
    return all;
  }

  static World after(World world, List<Event> events) {
    World after = world.copy();
    events.forEach(after::apply);
    return after;
  }

  BitSet image(BitSet set, int permutation) {
    if (permutation == Automorphisms.IDENTITY) {
      return set;
    }
    BitSet image = new BitSet(messages.size());
    for (int number = set.nextSetBit(0); number >= 0; number = set.nextSetBit(number + 1)) {
      image.set(images(messages.get(number))[permutation]);
    }
    return image;
  }

  private int[] images(Message message) {
    if (message.images == null) {
      int[] images = symmetry.images.ofInput(message.node, message.input);
      Arrays.setAll(images, each -> number(symmetry.group.end(each, message.end), images[each]));
      message.images = images;
    }
    return message.images;
  }

  /** The image of a step that is taken from a tuple. */
  Step image(Tuple from, Step step, int permutation) {
    if (permutation == Automorphisms.IDENTITY) {
      return step;
    }
    int node = symmetry.group.node(permutation, step.node);
    if (step.answer == null) {
      return new Step(node, NONE, NONE, null);
    }
    ActorCell actor = from.actors[step.node];
    int input = symmetry.images.ofInput(step.node, step.input)[permutation];
    HandlerResult answer = tables.answer(symmetry.images.of(actor, permutation), input);
    for (HandlerResult each = tables.answer(actor, step.input);
        each != step.answer;
        each = Objects.requireNonNull(each.other)) {
      answer = Objects.requireNonNull(answer.other);
    }
    return new Step(
        node,
        input,
        step.message == NONE ? NONE : images(messages.get(step.message))[permutation],
        answer);
  }
}
