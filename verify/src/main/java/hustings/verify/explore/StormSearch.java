package hustings.verify.explore;

import hustings.model.Fault;
import hustings.model.network.Actor;
import hustings.model.network.Budget;
import hustings.model.network.Channel;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Cut;
import hustings.model.network.Event;
import hustings.model.network.FaultEvent;
import hustings.model.network.Globals;
import hustings.model.network.Input;
import hustings.model.network.Property;
import hustings.model.network.Referee;
import hustings.model.network.Rules;
import hustings.model.network.Site;
import hustings.model.network.Snapshot;
import hustings.model.network.Storm;
import hustings.model.network.World;
import hustings.model.topology.Topology;
import hustings.verify.Heap;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Reason;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Searches the storm on lossy links with early timeouts. There the messages are a set that only
 * grows, and a larger set allows all that a smaller one does. So among states that are equal in
 * everything else it keeps only the maximal sets, and it takes at once each step that changes
 * nothing but the set.
 *
 * <p>A cut only loses messages, as these links may anyway. So cuts are all made at the storm's end.
 */
final class StormSearch {
  /** A state without its messages. The links are empty channels, by end. */
  private record Tuple(List<ActorCell> actors, Cell<Globals> globals, Cell<List<Channel>> links) {}

  /** A handler's call, and the message that it takes, or else a fault. */
  private record Step(
      int node, int input, int message, @Nullable HandlerResult answer, @Nullable Event fault) {}

  private static final class State {
    final Tuple tuple;
    final BitSet messages;
    final @Nullable State parent;
    final @Nullable Step step;
    final int depth;
    final int faults;
    final long terms;
    final int size;
    boolean superseded;

    State(Tuple tuple, BitSet messages, @Nullable State parent, @Nullable Step step) {
      this.tuple = tuple;
      this.messages = messages;
      this.parent = parent;
      this.step = step;
      depth = parent == null ? 0 : parent.depth + 1;
      faults = parent == null || step == null ? 0 : parent.faults + (step.fault == null ? 0 : 1);
      terms = tuple.actors.stream().mapToLong(actor -> actor.term).sum();
      size = messages.cardinality();
    }
  }

  /** A state in which the calm has just begun, and the way there. */
  record Root(World world, Supplier<List<Event>> path) {}

  private static final int NONE = -1;

  /** So many states are taken in the order found, which keeps the way to a shallow one short. */
  private static final int BREADTH_FIRST = 20_000;

  /** Terms and faults only grow, so in this order few states are expanded and later superseded. */
  private static final Comparator<State> LARGEST_FIRST =
      (one, other) ->
          one.faults != other.faults
              ? one.faults - other.faults
              : one.terms != other.terms
                  ? Long.compare(one.terms, other.terms)
                  : other.size - one.size;

  final List<Property> unwitnessed;
  long states;
  long transitions;

  /** The way to a violation, if one was found. */
  @Nullable List<Event> finding;

  @Nullable Reason cutOff;

  private final Tables tables;
  private final Configuration configuration;
  private final Limits limits;
  private final Map<Tuple, List<State>> maximal = new HashMap<>();
  private final Map<Tuple, State> firsts = new LinkedHashMap<>();
  private Queue<State> queue = new ArrayDeque<>();
  private final Slot<List<Channel>, Cell<List<Channel>>> links = Tables.plainSlot(0);

  /** By message number: its end and its input. */
  private final List<int[]> messages = new ArrayList<>();

  /** By end and input: the message's number plus one. */
  private final int[][] numbers;

  StormSearch(Tables tables, Limits limits) {
    this.tables = tables;
    this.limits = limits;
    configuration = tables.configuration;
    numbers = new int[tables.ends][0];
    unwitnessed = new ArrayList<>(configuration.properties().declared(Property.Kind.SOMETIMES));
  }

  /** Link notices are no set, since they must arrive and in order. */
  static boolean appliesTo(Configuration configuration) {
    Conditions conditions = configuration.conditions();
    Budget others = conditions.budget().with(Fault.CUT, 0);
    return conditions.lossy()
        && conditions.earlyTimeouts()
        && conditions.timing().delay() == 0
        && (!others.isStructural()
            || (configuration.spec().quorum() && !others.allows(Fault.CHANGE)));
  }

  void run(BooleanSupplier outdated) {
    Instant began = Instant.now();
    GrowingField growing = new GrowingField(tables, limits.maxStates());
    add(tuple(World.initial(configuration)), new BitSet(), null, null);
    for (long taken = 1; !queue.isEmpty() && finding == null && cutOff == null; taken++) {
      if (states >= BREADTH_FIRST && queue instanceof ArrayDeque) {
        Queue<State> sorted = new PriorityQueue<>(LARGEST_FIRST);
        sorted.addAll(queue);
        queue = sorted;
      }
      State state = queue.remove();
      if (!state.superseded) {
        expand(state);
      }
      if (states > limits.maxStates()) {
        cutOff = BreadthFirstSearch.tooMany(limits.maxStates());
      } else if (taken % 64 == 0) {
        limits
            .progress()
            .report(
                new Progress.Search(
                    "states of the storm",
                    states,
                    state.depth,
                    Duration.between(began, Instant.now())));
        cutOff =
            limits.isOutOfTime()
                ? Reason.OUT_OF_TIME
                : Heap.isNearlyFull() ? Reason.OUT_OF_MEMORY : growing.find(states);
        if (outdated.getAsBoolean()) {
          return;
        }
      }
    }
  }

  private void expand(State state) {
    Tuple tuple = state.tuple;
    forEachStep(
        tuple,
        state.messages,
        step -> {
          HandlerResult answer = Objects.requireNonNull(step.answer);
          if (answer.violation != null) {
            finding = finding == null ? path(state, step) : finding;
          } else if (answer.next != tuple.actors.get(step.node)) {
            List<ActorCell> actors = new ArrayList<>(tuple.actors);
            actors.set(step.node, answer.next);
            Cell<Globals> globals =
                answer.lead == null
                    ? tuple.globals
                    : tables.globalsValues.intern(tuple.globals.value.with(answer.lead));
            BitSet sent = (BitSet) state.messages.clone();
            send(tuple, answer, sent);
            add(new Tuple(actors, globals, tuple.links), sent, state, step);
          }
        });
    if (tuple.globals.value.budget().with(Fault.CUT, 0).isStructural() && !mustStart(tuple)) {
      World before = world(tuple);
      for (FaultEvent fault : Rules.faults(before)) {
        if (fault.kind() != Fault.CUT) {
          World after = before.copy();
          after.apply(fault);
          add(
              tuple(after),
              (BitSet) state.messages.clone(),
              state,
              new Step(NONE, NONE, NONE, null, fault));
        }
      }
    }
  }

  private static boolean mustStart(Tuple tuple) {
    return tuple.actors.stream().anyMatch(actor -> actor.mustStart);
  }

  /**
   * Every handler's call that may come next, with each outcome. Messages that join the set
   * meanwhile may be missed.
   */
  private void forEachStep(Tuple tuple, BitSet set, Consumer<Step> action) {
    boolean owed = mustStart(tuple);
    for (int node = 0; node < tables.nodes; node++) {
      ActorCell actor = tuple.actors.get(node);
      if (owed ? actor.mustStart : actor.canStart) {
        offer(actor, node, Tables.START, NONE, action);
        if (owed) {
          return;
        }
      }
      for (int index = 0; index < actor.timeouts.length && !owed; index++) {
        offer(actor, node, actor.timeouts[index], NONE, action);
      }
    }
    for (int message = set.nextSetBit(0); message >= 0; message = set.nextSetBit(message + 1)) {
      int[] place = messages.get(message);
      int node = tables.nodeAtEnd[place[0]];
      if (tuple.actors.get(node).live) {
        offer(tuple.actors.get(node), node, place[1], message, action);
      }
    }
  }

  private void offer(ActorCell actor, int node, int input, int message, Consumer<Step> action) {
    for (HandlerResult answer = tables.answer(actor, input);
        answer != null;
        answer = answer.other) {
      if (!answer.raisesTermTooFar) {
        action.accept(new Step(node, input, message, answer, null));
      }
    }
  }

  /** Adds what an answer sends, and says whether any of it is new. */
  private boolean send(Tuple tuple, HandlerResult answer, BitSet set) {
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
    numbers[end] =
        input < numbers[end].length ? numbers[end] : Arrays.copyOf(numbers[end], 2 * input + 2);
    if (numbers[end][input] == 0) {
      messages.add(new int[] {end, input});
      numbers[end][input] = messages.size();
    }
    return numbers[end][input] - 1;
  }

  /** Takes the steps that change only the set until none adds to it, and gives those that did. */
  private List<Step> saturate(Tuple tuple, BitSet set) {
    List<Step> taken = new ArrayList<>();
    for (int before = -1; before < taken.size(); ) {
      before = taken.size();
      forEachStep(
          tuple,
          set,
          step -> {
            HandlerResult answer = Objects.requireNonNull(step.answer);
            if (answer.violation == null
                && answer.next == tuple.actors.get(step.node)
                && send(tuple, answer, set)) {
              taken.add(step);
            }
          });
    }
    return taken;
  }

  private void add(Tuple tuple, BitSet set, @Nullable State parent, @Nullable Step step) {
    transitions++;
    List<State> rivals = maximal.computeIfAbsent(tuple, key -> new ArrayList<>(1));
    // The rivals are saturated, so one that holds the set holds all that it grows into.
    for (State rival : rivals) {
      if (includes(rival.messages, set)) {
        return;
      }
    }
    boolean first = rivals.isEmpty();
    saturate(tuple, set);
    rivals.forEach(rival -> rival.superseded = includes(set, rival.messages));
    rivals.removeIf(rival -> rival.superseded);
    State state = new State(tuple, set, parent, step);
    rivals.add(state);
    queue.add(state);
    states++;
    if (first && finding == null) {
      firsts.put(tuple, state);
      judge(state);
    }
  }

  private static boolean includes(BitSet larger, BitSet smaller) {
    for (int message = smaller.previousSetBit(smaller.length());
        message >= 0;
        message = smaller.previousSetBit(message - 1)) {
      if (!larger.get(message)) {
        return false;
      }
    }
    return true;
  }

  private void judge(State state) {
    Tuple tuple = state.tuple;
    boolean quiet = tuple.actors.stream().noneMatch(actor -> actor.hasTimers);
    if (!quiet
        && !configuration.properties().anyAlways()
        && unwitnessed.isEmpty()
        && tuple.globals.value.secondLeader() < 0) {
      return;
    }
    World world = world(tuple);
    boolean readsLinks =
        quiet || configuration.properties().anyDeclared() || !configuration.spec().quorum();
    for (List<Event> cuts : readsLinks ? cuts(world) : List.of(List.<Event>of())) {
      Referee referee = new Referee(after(world, cuts));
      if (referee.review() != null) {
        finding = path(state, null);
        finding.addAll(cuts);
        return;
      }
      unwitnessed.removeIf(referee::witnesses);
    }
  }

  /** Every way to spend the budget of cuts, the fewest first. */
  private static List<List<Event>> cuts(World world) {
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

  private static World after(World world, List<Event> events) {
    World after = world.copy();
    events.forEach(after::apply);
    return after;
  }

  /**
   * The states in which the calm can begin, grouped by what is broken: those groups share no state.
   */
  Collection<Map<Snapshot, Root>> roots() {
    Map<List<Boolean>, Map<Snapshot, Root>> groups = new LinkedHashMap<>();
    firsts.forEach(
        (tuple, first) -> {
          if (mustStart(tuple)
              || tuple.actors.stream()
                  .anyMatch(actor -> actor.term > configuration.conditions().terms().calmFrom())) {
            return;
          }
          World world = world(tuple);
          if (!Storm.searchEnds(world)) {
            return;
          }
          for (List<Event> cuts : cuts(world)) {
            List<Event> events = new ArrayList<>(cuts);
            events.add(new Event.Calm());
            World calm = after(world, events);
            for (int node = Storm.nextLeftOut(calm); node >= 0; node = Storm.nextLeftOut(calm)) {
              events.add(new Event.LeaveOut(node));
              calm.apply(new Event.LeaveOut(node));
            }
            Snapshot snapshot = calm.snapshot();
            List<Boolean> working =
                snapshot.sites().stream()
                    .flatMap(site -> site.channels().stream())
                    .map(Channel::carries)
                    .toList();
            groups
                .computeIfAbsent(working, key -> new LinkedHashMap<>())
                .putIfAbsent(
                    snapshot,
                    new Root(
                        calm,
                        () -> Stream.concat(path(first, null).stream(), events.stream()).toList()));
          }
        });
    return groups.values();
  }

  /** The distinct tuples of node states. */
  Set<List<Actor>> tuples() {
    return maximal.keySet().stream()
        .map(tuple -> tuple.actors.stream().map(cell -> cell.value).toList())
        .collect(Collectors.toSet());
  }

  /**
   * The events that lead to a state, and perhaps one step on, less the steps whose messages nobody
   * needs.
   */
  private List<Event> path(State last, @Nullable Step further) {
    Deque<State> line = new ArrayDeque<>();
    for (State at = last; at != null; at = at.parent) {
      line.addFirst(at);
    }
    record Taken(Step step, BitSet sent, boolean changesTuple) {}
    List<Taken> all = new ArrayList<>();
    BitSet set = new BitSet();
    for (State state : line) {
      if (state.step != null) {
        all.add(new Taken(state.step, newlySent(state.tuple, state.step, set), true));
      }
      for (Step step : saturate(state.tuple, (BitSet) set.clone())) {
        all.add(new Taken(step, newlySent(state.tuple, step, set), false));
      }
    }
    Deque<Step> steps = new ArrayDeque<>(further == null ? List.of() : List.of(further));
    BitSet needed = new BitSet();
    for (int index = all.size(); index >= 0; index--) {
      if (index < all.size()
          && (all.get(index).changesTuple || all.get(index).sent.intersects(needed))) {
        steps.addFirst(all.get(index).step);
      }
      if (!steps.isEmpty() && steps.getFirst().message != NONE) {
        needed.set(steps.getFirst().message);
      }
    }
    World world = World.initial(configuration);
    List<Event> events = new ArrayList<>();
    steps.forEach(step -> events.add(world.apply(event(world, step)).event()));
    return events;
  }

  private BitSet newlySent(Tuple tuple, Step step, BitSet set) {
    BitSet sent = (BitSet) set.clone();
    if (step.answer != null) {
      send(tuple, step.answer, set);
    }
    sent.xor(set);
    return sent;
  }

  private Event event(World world, Step step) {
    if (step.answer == null) {
      return Objects.requireNonNull(step.fault);
    }
    Input input = tables.input(step.node, step.input);
    if (input instanceof Input.Receive receive) {
      int position = world.channel(step.node, receive.port()).items().indexOf(receive);
      if (position < 0) {
        throw new StateGraph.Unrepeatable();
      }
      return new Event.Deliver(step.node, receive.port(), position, step.answer.choices);
    }
    return input instanceof Input.Timeout timeout
        ? new Event.Timeout(step.node, timeout.name(), step.answer.choices)
        : new Event.Start(step.node, step.answer.choices);
  }

  private Tuple tuple(World world) {
    List<Channel> empty =
        world.snapshot().sites().stream().flatMap(site -> site.channels().stream()).toList();
    return new Tuple(
        IntStream.range(0, tables.nodes)
            .mapToObj(node -> tables.actors.get(node).intern(world.actor(node)))
            .toList(),
        tables.globalsValues.intern(world.globals()),
        links.intern(empty));
  }

  private World world(Tuple tuple) {
    Topology topology = configuration.topology();
    List<Site> sites =
        IntStream.range(0, tables.nodes)
            .mapToObj(
                node ->
                    new Site(
                        tuple.actors.get(node).value,
                        tuple.links.value.subList(
                            topology.end(node, 0), topology.end(node, topology.ports(node)))))
            .toList();
    return World.of(configuration, new Snapshot(sites, tuple.globals.value));
  }
}
