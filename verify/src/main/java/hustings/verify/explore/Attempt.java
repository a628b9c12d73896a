package hustings.verify.explore;

import hustings.model.network.Configuration;
import hustings.model.network.CutOffException;
import hustings.model.network.Event;
import hustings.model.network.JudgedProperties;
import hustings.model.network.Property;
import hustings.model.network.Quorum;
import hustings.model.network.Snapshot;
import hustings.model.network.World;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Reduction;
import hustings.verify.WorkerPool;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One try at a configuration, on one grid: a single search, or else the storm's maximal sets and
 * then a search of the calm for each kind of damage that the storm can leave.
 */
final class Attempt {
  private static final int QUEUE_WORTH_NAMING = 16;

  /** In a larger calm, it is worth looking for one way in which the coins win. */
  private static final long SMALL_CALM = 400_000;

  private static final String LUCKY =
      "in the calm, one way for the coins to win was found, and their other outcomes were tried only under a leader";

  private static final String SYMMETRIC =
      "the handlers treat nodes alike, so of the states that differ only in which node is which, one was searched";

  final Tables tables;
  final Set<String> witnessed = new HashSet<>();
  final List<String> notes = new ArrayList<>();
  long states;
  long transitions;
  Liveness.@Nullable Lasso counterexample;
  @Nullable Reason cutOff;
  @Nullable BreadthFirstSearch last;
  boolean sawLeader;

  /** The handlers turned out to need another grid, or no reduction, so it must be made again. */
  boolean outdated;

  boolean needsUnreduced;

  private final long smallCalm;
  private boolean largeCalm;
  private boolean loopsWhateverTheCoins;
  private final Limits limits;
  private final WorkerPool pool;
  private final BooleanSupplier offGrid;

  Attempt(
      Configuration configuration,
      Limits limits,
      WorkerPool pool,
      Durations durations,
      BooleanSupplier offGrid) {
    this(configuration, limits, pool, durations, offGrid, SMALL_CALM);
  }

  /** Lets a test take a small calm for a large one. */
  Attempt(
      Configuration configuration,
      Limits limits,
      WorkerPool pool,
      Durations durations,
      BooleanSupplier offGrid,
      long smallCalm) {
    this.smallCalm = smallCalm;
    this.limits = limits;
    this.pool = pool;
    this.offGrid = offGrid;
    World initial = World.initial(configuration);
    tables = new Tables(initial, durations);
    if (limits.uses(Reduction.MAXIMAL_SETS) && StormSearch.appliesTo(configuration)) {
      stormThenCalm(initial);
    } else {
      search(List.of(initial), root -> List.of(), Long.MAX_VALUE);
      sawLeader = tables.sawLeader(configuration.conditions().terms().storm());
    }
  }

  private void stormThenCalm(World initial) {
    tables.intern(initial);
    List<Automorphisms> groups =
        limits.uses(Reduction.SYMMETRY)
            ? Automorphisms.candidates(initial)
            : List.of(Automorphisms.none(tables.configuration.topology()));
    StormSearch storm = StormSearch.run(tables, groups, limits, offGrid);
    Symmetry symmetry = storm.rules.symmetry;
    if (!symmetry.isTrivial()) {
      notes.add(SYMMETRIC);
    }
    notes.add(
        "of the storm's states, only those with the most messages were kept; the others can do no more");
    states = storm.states;
    transitions = storm.transitions;
    counterexample =
        storm.finding == null ? null : new Liveness.Lasso(storm.finding, Trace.NO_LOOP);
    cutOff = storm.cutOff;
    outdated = offGrid.getAsBoolean();
    sawLeader = tables.sawLeader(Long.MAX_VALUE);
    witness(sometimes -> !storm.unwitnessed.contains(sometimes));
    // An algorithm's own properties may tell the nodes apart.
    if (symmetry.isTrivial() || tables.configuration.properties().anyDeclared()) {
      calms(storm, false);
      return;
    }
    calms(storm, true);
    try {
      if (isOpen()) {
        symmetry.checkTables();
      }
    } catch (Symmetry.BrokenException e) {
      states = storm.states;
      transitions = storm.transitions;
      calms(storm, false);
    }
    outdated |= isOpen() && offGrid.getAsBoolean();
  }

  /** Each calm is searched with its real ids, so that fairness is judged on real executions. */
  private void calms(StormSearch storm, boolean upToSymmetry) {
    Reason undecided = null;
    if (isOpen()) {
      for (Map<Snapshot, CalmRoots.Root> roots : CalmRoots.of(storm, upToSymmetry)) {
        try {
          if (isOpen()) {
            calm(roots);
          }
        } catch (CutOffException e) {
          // Other damage may still show a violation.
          undecided = undecided == null ? Reason.of(String.valueOf(e.getMessage())) : undecided;
        }
      }
    }
    cutOff = isOpen() ? undecided : cutOff;
  }

  private void calm(Map<Snapshot, CalmRoots.Root> byState) {
    List<World> roots = byState.values().stream().map(CalmRoots.Root::world).toList();
    Function<World, List<Event>> wayToRoot =
        root -> Objects.requireNonNull(byState.get(root.snapshot())).path().get();
    JudgedProperties properties = tables.configuration.properties();
    if (properties.judgesTerms() && properties.declared(Property.Kind.ONCE_SETTLED).isEmpty()) {
      if (!largeCalm && search(roots, wayToRoot, smallCalm)) {
        return;
      }
      largeCalm = true;
      Quorum quorum = new Quorum(roots.get(0));
      for (int node = 0; node < tables.nodes && tables.sawChance(); node++) {
        if (quorum.hasQuorum(node) && luckyCoinsDecide(roots, wayToRoot, node)) {
          return;
        }
      }
    }
    search(roots, wayToRoot, Long.MAX_VALUE);
  }

  /**
   * Whether one way for the coins decides the calm. A loss decides nothing, but a state or a step
   * that breaks a property is a violation however it was reached, and so is a loop in which every
   * outcome was tried.
   */
  private boolean luckyCoinsDecide(
      List<World> roots, Function<World, List<Event>> wayToRoot, int favourite) {
    long before = states;
    tables.lucky = new LuckyCoins(tables.configuration, favourite);
    try {
      search(roots, wayToRoot, Long.MAX_VALUE);
    } catch (CutOffException e) {
      cutOff = Reason.of(String.valueOf(e.getMessage()));
    }
    tables.lucky = null;
    if (counterexample != null
        && (Objects.requireNonNull(last).finding != null || loopsWhateverTheCoins)) {
      return true;
    }
    boolean won = counterexample == null && cutOff == null;
    if (won && !notes.contains(LUCKY)) {
      notes.add(LUCKY);
    }
    states = won ? states : before;
    counterexample = null;
    cutOff = null;
    return won;
  }

  private boolean isOpen() {
    return counterexample == null && cutOff == null && !outdated;
  }

  /** Gives up, and says false, if there are more states than the cap. */
  private boolean search(List<World> roots, Function<World, List<Event>> wayToRoot, long cap) {
    long allowed =
        limits.maxStates() == Long.MAX_VALUE
            ? Long.MAX_VALUE
            : Math.max(1, limits.maxStates() - states);
    Limits left = limits.withMaxStates(Math.min(cap, allowed));
    BreadthFirstSearch search = new BreadthFirstSearch(tables, roots, wayToRoot, left, pool);
    search.run(offGrid);
    if (cap < allowed
        && search.finding == null
        && search.cutOff != null
        && search.visited.size() > cap) {
      return false;
    }
    last = search;
    states += search.visited.size();
    transitions += search.transitions;
    if (search.reductions.any() && !notes.contains(Exploration.REDUCED)) {
      notes.add(Exploration.REDUCED);
    }
    witness(search::witnessed);
    outdated = !search.exhausted && offGrid.getAsBoolean();
    cutOff = whyCutOff(search);
    if (search.finding != null) {
      StateGraph graph = new StateGraph(search);
      List<Event> events = graph.events(graph.pathTo(search.finding.state()));
      Optional.ofNullable(search.finding.event()).ifPresent(events::add);
      counterexample = new Liveness.Lasso(events, Trace.NO_LOOP);
    } else if (!outdated && !search.exhausted && mayNotSettle(search)) {
      judgeLiveness(search);
    }
    return true;
  }

  private void judgeLiveness(BreadthFirstSearch search) {
    Liveness liveness = new Liveness(search, limits);
    counterexample = liveness.find();
    loopsWhateverTheCoins = liveness.triedEveryOutcome();
    if (isOpen() && !limits.isOutOfTime() && tables.configuration.properties().judgesTerms()) {
      counterexample = liveness.findUnsettledTerms();
    }
    if (limits.isOutOfTime()) {
      cutOff = Reason.OUT_OF_TIME;
    } else if (liveness.timeStops() && search.reductions.putsOffEvents()) {
      needsUnreduced = true;
      outdated = true;
    }
  }

  private void witness(Predicate<Property> seen) {
    tables.configuration.properties().declared(Property.Kind.SOMETIMES).stream()
        .filter(seen)
        .forEach(sometimes -> witnessed.add(sometimes.label()));
  }

  private boolean mayNotSettle(BreadthFirstSearch search) {
    Configuration configuration = tables.configuration;
    boolean onlyDeliveries = !tables.sawTimers() && !configuration.spec().rounds();
    return configuration.properties().judgesTerms()
        || ((configuration.properties().anyLiveness() || search.reductions.putsOffEvents())
            && search.sawTransitionBack
            && !(onlyDeliveries && LocalTermination.proves(tables)));
  }

  private @Nullable Reason whyCutOff(BreadthFirstSearch search) {
    Reason reason = search.cutOff;
    if (reason == null) {
      return null;
    }
    // Time or memory may have run out in the very level that passed the limit on states.
    if (states > limits.maxStates()) {
      reason =
          search.exhausted
              ? reason.with(Set.of(Reason.Limit.STATES))
              : BreadthFirstSearch.tooMany(limits.maxStates());
    }
    boolean crowded =
        !search.overflowed() && tables.longestQueue() >= QUEUE_WORTH_NAMING + tables.nodes;
    return reason.between(
        "",
        crowded
            ? "; " + tables.fullestLink() + " had grown to " + tables.longestQueue() + " messages"
            : "");
  }
}
