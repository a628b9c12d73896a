package hustings.verify.explore;

import static hustings.verify.explore.Explorer.NAME;

import hustings.model.InvalidInputException;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Loop;
import hustings.model.network.Property;
import hustings.model.network.TimeGrid;
import hustings.model.network.World;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.WorkerPool;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Trace;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The searches that decide one configuration. Timers and coins are not declared, so a search begins
 * as if there were none, and begins again on a better grid, or unreduced, when the handlers call
 * for it.
 */
final class Exploration {
  static final String REDUCED =
      "partial-order reduction left out schedules that cannot change the verdict";

  private static final int QUEUE_WORTH_NAMING = 16;

  private final Configuration configuration;
  private final WorkerPool pool;
  private final Explorer.@Nullable Listener listener;
  private final Durations durations;
  private Limits limits;

  Exploration(
      Configuration configuration,
      Limits limits,
      WorkerPool pool,
      Explorer.@Nullable Listener listener) {
    this.configuration = configuration;
    this.limits = limits;
    this.pool = pool;
    this.listener = listener;
    durations = new Durations(configuration.conditions().timing());
  }

  Result result() {
    // Rounding adds states, which must not be listed, nor be taken as witnesses.
    boolean exact =
        listener != null || !configuration.properties().declared(Property.Kind.SOMETIMES).isEmpty();
    Result result = null;
    for (int failures = 0; result == null; failures++) {
      int tried = failures;
      result = onGrid(() -> exact ? durations.exact() : durations.grid(tried));
    }
    return listener == null && restsOnChance(result) ? withFinerDraws(result) : result;
  }

  private static boolean restsOnChance(Result result) {
    Trace trace = result.trace();
    if (trace == null || !trace.loops()) {
      return false;
    }
    World world = World.initial(trace.configuration());
    trace.events().subList(0, trace.loopStart()).forEach(world::apply);
    return Loop.of(world, 0, trace.events().subList(trace.loopStart(), trace.events().size()))
        .isRandom();
  }

  /**
   * On a grid every draw may tie with some timer, and draws that fall between may lead out of a
   * loop.
   */
  private Result withFinerDraws(Result coarse) {
    limits =
        limits.withMaxStates(
            Math.min(limits.maxStates(), 100_000 + 8 * coarse.count(Figure.STATES)));
    Result result = coarse;
    TimeGrid grid = durations.exact();
    while (durations.hasRanges() && grid.spacing() > 1) {
      TimeGrid finer = durations.finer(grid);
      Result closer = Objects.requireNonNull(onGrid(() -> finer));
      if (closer.verdict() == Verdict.INCONCLUSIVE) {
        return result.withNote(
            "no coin leads out of the loop, nor any draw from a timer's range in steps of "
                + grid.spacing()
                + "; the draws between were too many to try");
      } else if (!restsOnChance(closer)) {
        return closer;
      }
      // Of two loops that break one property, the coarser is the shorter to read.
      result = label(closer).equals(label(result)) ? result : closer;
      grid = finer;
    }
    return result;
  }

  private static String label(Result violated) {
    return Objects.requireNonNull(violated.violation()).property().label();
  }

  /** Null if the grid is rounded and shows a violation, which may not be real. */
  private @Nullable Result onGrid(Supplier<TimeGrid> suitable) {
    while (true) {
      TimeGrid grid = suitable.get();
      Conditions conditions = configuration.conditions();
      Configuration gridded =
          grid.equals(conditions.timing().grid())
              ? configuration
              : configuration.with(conditions.with(conditions.timing().with(grid)));
      BreadthFirstSearch search = new BreadthFirstSearch(gridded, limits, pool, durations);
      BooleanSupplier unreducible = () -> search.reduced && !Reducer.stillApplies(search.tables);
      BooleanSupplier outdated = () -> !grid.equals(suitable.get()) || unreducible.getAsBoolean();
      search.run(outdated);
      limits = unreducible.getAsBoolean() ? limits.unreduced() : limits;
      if (search.finding == null && !search.exhausted && outdated.getAsBoolean()) {
        continue;
      }
      Liveness liveness =
          search.finding == null && !search.exhausted && mayHaveCycle(search)
              ? new Liveness(search, limits)
              : null;
      Liveness.Lasso lasso = liveness == null ? path(search) : liveness.find();
      if (lasso != null) {
        return grid.rounded() ? null : withFigures(violated(gridded, lasso), search);
      } else if (liveness != null && limits.isOutOfTime()) {
        search.cutOff = Reason.OUT_OF_TIME;
      } else if (liveness != null && liveness.timeStops() && search.reduced) {
        limits = limits.unreduced();
        continue;
      }
      return withFigures(withoutViolation(search), search);
    }
  }

  private static Liveness.@Nullable Lasso path(BreadthFirstSearch search) {
    FoundViolation finding = search.finding;
    if (finding == null) {
      return null;
    }
    StateGraph graph = new StateGraph(search);
    List<Event> events = graph.events(graph.pathTo(finding.state()));
    if (finding.event() != null) {
      events.add(finding.event());
    }
    return new Liveness.Lasso(events, Trace.NO_LOOP);
  }

  private Result withoutViolation(BreadthFirstSearch search) {
    Reason cutOff = search.cutOff;
    if (cutOff != null) {
      // Time or memory may have run out in the very level that passed the limit on states.
      boolean tooMany = search.visited.size() > limits.maxStates();
      Reason reason = tooMany ? cutOff.with(Set.of(Reason.Limit.STATES)) : cutOff;
      return Result.inconclusive(NAME, configuration, reason.between("", crowding(search)));
    } else if (!search.tables.sawElection()) {
      return Result.inconclusive(
          NAME, configuration, "no node ever started, so no election was checked");
    } else if (listener != null) {
      new StateGraph(search).list(listener);
    }
    Configuration searched = search.tables.configuration;
    Result result =
        Result.holds(NAME, configuration)
            .withNotes(durations.notes(searched.conditions().timing().grid()));
    for (Property sometimes : searched.properties().declared(Property.Kind.SOMETIMES)) {
      result =
          result.with(
              new Figure(Figure.Kind.WITNESS, sometimes.label()),
              search.witnessed(sometimes) ? 1 : 0);
    }
    return result;
  }

  private static Result withFigures(Result result, BreadthFirstSearch search) {
    return result
        .with(Figure.STATES, search.visited.size())
        .with("transitions", search.transitions)
        .withNotes(search.reduced ? List.of(REDUCED) : List.of());
  }

  private static boolean mayHaveCycle(BreadthFirstSearch search) {
    boolean onlyDeliveries =
        !search.tables.sawTimers() && !search.tables.configuration.spec().rounds();
    return search.sawTransitionBack && !(onlyDeliveries && LocalTermination.proves(search.tables));
  }

  private static String crowding(BreadthFirstSearch search) {
    Tables tables = search.tables;
    return search.overflowed() || tables.longestQueue() < QUEUE_WORTH_NAMING + tables.nodes
        ? ""
        : "; " + tables.fullestLink() + " had grown to " + tables.longestQueue() + " messages";
  }

  private static Result violated(Configuration configuration, Liveness.Lasso lasso) {
    Trace trace;
    try {
      trace = Replay.run(configuration, lasso.events(), lasso.loopStart());
    } catch (InvalidInputException e) {
      throw new StateGraph.Unrepeatable();
    }
    if (trace.violation() == null) {
      throw new StateGraph.Unrepeatable();
    }
    return Result.violated(NAME, trace);
  }
}
