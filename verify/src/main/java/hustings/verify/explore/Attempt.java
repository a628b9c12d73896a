package hustings.verify.explore;

import hustings.model.network.Configuration;
import hustings.model.network.CutOffException;
import hustings.model.network.Event;
import hustings.model.network.JudgedProperties;
import hustings.model.network.Property;
import hustings.model.network.Quorum;
import hustings.model.network.World;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Reduction;
import hustings.verify.WorkerPool;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One try at a configuration, on one grid: a single search, or else the storm's maximal sets and
 * then a search of the calm for each kind of damage that the storm can leave.
 */
final class Attempt {
  private static final int QUEUE_WORTH_NAMING = 16;

  private static final String LUCKY =
      "in the calm, one way for the coins to win was found, and their other outcomes were tried only under a leader";

  static final String SYMMETRIC =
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

  private final Thresholds thresholds;
  private boolean largeCalm;
  private boolean loopsWhateverTheCoins;
  private final Limits limits;
  private final WorkerPool pool;
  private final BooleanSupplier offGrid;

  Attempt(
      Configuration configuration,
      Limits limits,
      Thresholds thresholds,
      WorkerPool pool,
      Durations durations,
      BooleanSupplier offGrid) {
    this.thresholds = thresholds;
    this.limits = limits;
    this.pool = pool;
    this.offGrid = offGrid;
    World initial = World.initial(configuration);
    tables = new Tables(initial, durations);
    tables.intern(initial);
    if (limits.uses(Reduction.MAXIMAL_SETS) && StormSearch.appliesTo(configuration)) {
      stormThenCalm(groups(initial));
    } else {
      searchFrom(initial);
      sawLeader = tables.sawLeader(configuration.conditions().terms().storm());
    }
  }

  private List<Automorphisms> groups(World initial) {
    return limits.uses(Reduction.SYMMETRY)
        ? Automorphisms.candidates(initial)
        : List.of(Automorphisms.none(tables.configuration.topology()));
  }

  /** A search that turns out large is made again under a symmetry, or else goes on as it was. */
  private void searchFrom(World initial) {
    Roots first = Roots.of(initial);
    BreadthFirstSearch plain = new BreadthFirstSearch(tables, first, limits, pool, false);
    BooleanSupplier large =
        () -> plain.visited.size() > Math.min(thresholds.renaming(), limits.maxStates());
    plain.run(() -> offGrid.getAsBoolean() || large.getAsBoolean());
    if (large.getAsBoolean()
        && plain.finding == null
        && !plain.exhausted
        && !offGrid.getAsBoolean()) {
      for (Automorphisms group : groups(initial)) {
        if (group.size > 1
            && upToSymmetry(
                () -> new Symmetry(tables, group),
                kept -> search(first.under(kept), Long.MAX_VALUE))) {
          return;
        }
      }
    }
    plain.run(offGrid);
    judge(plain);
  }

  /** Makes some searches under a symmetry. If it does not last, forgets them and says false. */
  private boolean upToSymmetry(Supplier<Symmetry> symmetry, Consumer<Representatives> searches) {
    if (!allowsSymmetry(tables.configuration)) {
      return false;
    }
    long statesBefore = states;
    long transitionsBefore = transitions;
    List<String> notesBefore = List.copyOf(notes);
    try {
      searches.accept(new Representatives(symmetry.get()));
      note(SYMMETRIC);
      return true;
    } catch (Symmetry.BrokenException e) {
      states = statesBefore;
      transitions = transitionsBefore;
      notes.retainAll(notesBefore);
      counterexample = null;
      cutOff = null;
      tables.lucky = null;
      return false;
    }
  }

  /** The coins play for an algorithm's own {@code eventually} too, which may tell nodes apart. */
  static boolean allowsSymmetry(Configuration configuration) {
    JudgedProperties properties = configuration.properties();
    return !properties.judgesTerms() || properties.declared(Property.Kind.ONCE_SETTLED).isEmpty();
  }

  private void note(String note) {
    if (!notes.contains(note)) {
      notes.add(note);
    }
  }

  private void stormThenCalm(List<Automorphisms> groups) {
    StormSearch storm = StormSearch.run(tables, groups, limits, offGrid);
    Symmetry symmetry = storm.rules.symmetry;
    if (!symmetry.isTrivial()) {
      note(SYMMETRIC);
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
    if (isOpen()
        && (symmetry.isTrivial() || !upToSymmetry(() -> symmetry, kept -> calms(storm, kept)))) {
      calms(storm, null);
    }
    outdated |= isOpen() && offGrid.getAsBoolean();
  }

  private void calms(StormSearch storm, @Nullable Representatives kept) {
    Reason undecided = null;
    for (Roots roots : CalmRoots.of(storm, kept)) {
      try {
        if (isOpen()) {
          calm(roots);
        }
      } catch (CutOffException e) {
        // Other damage may still show a violation.
        undecided = undecided == null ? Reason.of(String.valueOf(e.getMessage())) : undecided;
      }
    }
    cutOff = isOpen() ? undecided : cutOff;
  }

  private void calm(Roots roots) {
    JudgedProperties properties = tables.configuration.properties();
    if (properties.judgesTerms() && properties.declared(Property.Kind.ONCE_SETTLED).isEmpty()) {
      if (!largeCalm && search(roots, thresholds.luck())) {
        return;
      }
      largeCalm = true;
      Quorum quorum = new Quorum(roots.worlds().get(0));
      for (int node = 0; node < tables.nodes && tables.sawChance(); node++) {
        if (quorum.hasQuorum(node) && luckyCoinsDecide(roots, node)) {
          return;
        }
      }
    }
    search(roots, Long.MAX_VALUE);
  }

  /**
   * Whether one way for the coins decides the calm. A loss decides nothing, but a state or a step
   * that breaks a property is a violation however it was reached, and so is a loop in which every
   * outcome was tried.
   */
  private boolean luckyCoinsDecide(Roots roots, int favourite) {
    long before = states;
    tables.lucky = new LuckyCoins(tables.configuration, favourite);
    try {
      search(roots.keeping(favourite), Long.MAX_VALUE);
    } catch (CutOffException e) {
      cutOff = Reason.of(String.valueOf(e.getMessage()));
    }
    tables.lucky = null;
    if (counterexample != null
        && (Objects.requireNonNull(last).finding != null || loopsWhateverTheCoins)) {
      return true;
    }
    boolean won = counterexample == null && cutOff == null;
    if (won) {
      note(LUCKY);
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
  private boolean search(Roots roots, long cap) {
    long allowed =
        limits.maxStates() == Long.MAX_VALUE
            ? Long.MAX_VALUE
            : Math.max(1, limits.maxStates() - states);
    Limits left = limits.withMaxStates(Math.min(cap, allowed));
    BreadthFirstSearch search = new BreadthFirstSearch(tables, roots, left, pool, false);
    search.run(offGrid);
    if (cap < allowed
        && search.finding == null
        && search.cutOff != null
        && search.visited.size() > cap) {
      return false;
    }
    judge(search);
    return true;
  }

  private void judge(BreadthFirstSearch search) {
    last = search;
    states += search.visited.size();
    transitions += search.transitions;
    if (search.reductions.any()) {
      note(Exploration.REDUCED);
    }
    witness(search::witnessed);
    outdated = !search.exhausted && offGrid.getAsBoolean();
    cutOff = whyCutOff(search);
    if (search.finding != null) {
      List<Event> events =
          new StateGraph(search).wayTo(search.finding.state(), search.finding.permutation());
      Optional.ofNullable(search.finding.event()).ifPresent(events::add);
      counterexample = new Liveness.Lasso(events, Trace.NO_LOOP);
    } else if (!outdated && !search.exhausted && mayNotSettle(search)) {
      judgeLiveness(search);
    }
  }

  private void judgeLiveness(BreadthFirstSearch search) {
    SearchedCalm calm = new SearchedCalm(search, limits);
    Liveness liveness = new Liveness(calm, limits);
    counterexample = liveness.find();
    loopsWhateverTheCoins = liveness.triedEveryOutcome();
    if (isOpen() && !limits.isOutOfTime() && tables.configuration.properties().judgesTerms()) {
      counterexample = new UnsettledTerms(calm).find();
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
