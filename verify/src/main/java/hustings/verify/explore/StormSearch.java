package hustings.verify.explore;

import hustings.model.Fault;
import hustings.model.network.Actor;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.JudgedProperties;
import hustings.model.network.Property;
import hustings.model.network.Referee;
import hustings.model.network.World;
import hustings.verify.Heap;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Reason;
import hustings.verify.explore.StormRules.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Searches the storm on lossy links with early timeouts. There the messages are a set that only
 * grows, and a larger set allows all that a smaller one does. So among states that are equal in
 * everything else it keeps only the maximal sets, and it takes at once each step that changes
 * nothing but the set.
 *
 * <p>A cut only loses messages, as these links may anyway. So cuts are all made at the storm's end.
 * Of the states that differ only by a {@link Symmetry}, one is kept.
 */
final class StormSearch {
  /** So many states are taken in the order found, which keeps the way to a shallow one short. */
  private static final int BREADTH_FIRST = 20_000;

  /** Terms and faults only grow, so in this order few states are expanded and later superseded. */
  private static final Comparator<StormState> LARGEST_FIRST =
      (one, other) ->
          one.faults != other.faults
              ? one.faults - other.faults
              : one.terms != other.terms
                  ? Long.compare(one.terms, other.terms)
                  : other.size - one.size;

  final StormRules rules;

  /** The first state of each tuple, in the order found. */
  final List<StormState> firsts = new ArrayList<>();

  final List<Property> unwitnessed;
  long states;
  long transitions;

  /** The way to a violation, if one was found. */
  @Nullable List<Event> finding;

  @Nullable Reason cutOff;

  private final Tables tables;
  private final Tuples tuples;
  private final Configuration configuration;
  private final Limits limits;
  private final Map<Tuple, List<StormState>> maximal = new HashMap<>();
  private Queue<StormState> queue = new ArrayDeque<>();

  private StormSearch(Tables tables, Automorphisms group, Limits limits) {
    this.tables = tables;
    this.limits = limits;
    configuration = tables.configuration;
    rules = new StormRules(tables, new Symmetry(tables, group));
    tuples = rules.tuples;
    unwitnessed = new ArrayList<>(configuration.properties().declared(Property.Kind.SOMETIMES));
  }

  /** Searches under the first of some groups whose permutations the handlers cannot tell apart. */
  static StormSearch run(
      Tables tables, List<Automorphisms> groups, Limits limits, BooleanSupplier outdated) {
    for (Automorphisms group : groups) {
      try {
        StormSearch search = new StormSearch(tables, group, limits);
        search.run(outdated);
        return search;
      } catch (Symmetry.BrokenException e) {
        // A smaller group follows.
      }
    }
    // Even the identity fails only if a handler gives two answers.
    throw new StateGraph.Unrepeatable();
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

  private void run(BooleanSupplier outdated) {
    Instant began = Instant.now();
    GrowingField growing = new GrowingField(tables, limits.maxStates());
    add(tuples.of(World.initial(configuration)), new BitSet(), null, null);
    for (long taken = 1; !queue.isEmpty() && finding == null && cutOff == null; taken++) {
      if (states >= BREADTH_FIRST && queue instanceof ArrayDeque) {
        Queue<StormState> sorted = new PriorityQueue<>(LARGEST_FIRST);
        sorted.addAll(queue);
        queue = sorted;
      }
      StormState state = queue.remove();
      if (!state.superseded) {
        expand(state);
      }
      if (states > limits.maxStates()) {
        cutOff = BreadthFirstSearch.tooMany(limits.maxStates());
      } else if (taken % 64 == 0) {
        Duration elapsed = Duration.between(began, Instant.now());
        limits
            .progress()
            .report(new Progress.Search("states of the storm", states, state.depth, elapsed));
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

  private void expand(StormState state) {
    Tuple tuple = state.tuple;
    rules.forEachCall(
        tuple,
        BitSet.valueOf(state.messages),
        (node, input, message, answer) -> {
          if (answer.violation != null && finding == null) {
            finding =
                state.path(rules, Automorphisms.IDENTITY, new Step(node, input, message, answer));
          } else if (answer.violation == null && answer.next != tuple.actors[node]) {
            BitSet sent = BitSet.valueOf(state.messages);
            rules.send(tuple, answer, sent);
            add(rules.after(tuple, answer), sent, state, new Step(node, input, message, answer));
          }
        });
    Budget budget = tuple.globals.value.budget();
    if ((budget.allows(Fault.CRASH) || budget.allows(Fault.RECOVERY)) && tuple.owedStart() < 0) {
      for (int node = 0; node < tables.nodes; node++) {
        Tuple after = rules.afterFault(tuple, node);
        if (after != null) {
          Step fault = new Step(node, StormRules.NONE, StormRules.NONE, null);
          add(after, BitSet.valueOf(state.messages), state, fault);
        }
      }
    }
  }

  private void add(Tuple tuple, BitSet set, @Nullable StormState parent, @Nullable Step step) {
    transitions++;
    int[] toLeast = tuples.toLeast(tuple);
    Tuple least = tuples.image(tuple, toLeast[0]);
    List<StormState> rivals = maximal.computeIfAbsent(least, key -> new ArrayList<>(1));
    boolean first = rivals.isEmpty();
    // The rivals are saturated, so one that holds the set holds all that it grows into.
    for (int index = 0; index < toLeast.length && !first; index++) {
      long[] image = rules.image(set, toLeast[index]).toLongArray();
      for (int rival = 0; rival < rivals.size(); rival++) {
        if (includes(rivals.get(rival).messages, image)) {
          return;
        }
      }
    }
    rules.saturate(tuple, set);
    for (int index = 0; index < toLeast.length && !first; index++) {
      long[] image = rules.image(set, toLeast[index]).toLongArray();
      rivals.removeIf(rival -> rival.superseded = includes(image, rival.messages));
    }
    StormState state =
        new StormState(
            least,
            rules.image(set, toLeast[0]),
            parent == null || step == null
                ? null
                : new StormState.Origin(parent, step, toLeast[0]));
    rivals.add(state);
    queue.add(state);
    states++;
    if (first && finding == null) {
      firsts.add(state);
      judge(state);
    }
  }

  private static boolean includes(long[] larger, long[] smaller) {
    boolean includes = larger.length >= smaller.length;
    for (int word = smaller.length - 1; word >= 0 && includes; word--) {
      includes = (smaller[word] & ~larger[word]) == 0;
    }
    return includes;
  }

  private void judge(StormState state) {
    Tuple tuple = state.tuple;
    boolean quiet = true;
    for (ActorCell actor : tuple.actors) {
      quiet &= !actor.hasTimers;
    }
    JudgedProperties properties = configuration.properties();
    if (properties.anyDeclared()) {
      // An algorithm's own properties may tell the nodes apart.
      tuples.images(tuple).forEach((image, by) -> judge(state, image, by, true));
    } else if (quiet || properties.anyAlways() || tuple.globals.value.secondLeader() >= 0) {
      judge(state, tuple, Automorphisms.IDENTITY, quiet || !configuration.spec().quorum());
    }
  }

  private void judge(StormState state, Tuple image, int permutation, boolean readsLinks) {
    World world = tuples.world(image);
    for (List<Event> cuts : readsLinks ? StormRules.cuts(world) : List.of(List.<Event>of())) {
      Referee referee = new Referee(StormRules.after(world, cuts));
      if (finding == null && referee.review() != null) {
        finding = state.path(rules, permutation, null);
        finding.addAll(cuts);
      }
      if (finding != null) {
        return;
      }
      unwitnessed.removeIf(referee::witnesses);
    }
  }

  /** The distinct tuples of node states. */
  Set<List<Actor>> tuples() {
    return maximal.keySet().stream()
        .flatMap(tuple -> tuples.images(tuple).keySet().stream())
        .map(tuple -> Arrays.stream(tuple.actors).map(cell -> cell.value).toList())
        .collect(Collectors.toSet());
  }
}
