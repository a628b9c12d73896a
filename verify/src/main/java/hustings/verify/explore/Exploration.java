package hustings.verify.explore;

import static hustings.verify.explore.Explorer.NAME;

import hustings.model.InvalidInputException;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Property;
import hustings.model.network.Terms;
import hustings.model.network.TimeGrid;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Reduction;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.WorkerPool;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Trace;
import java.util.Objects;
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

  private final Configuration configuration;
  private final Thresholds thresholds;
  private final WorkerPool pool;
  private final Explorer.@Nullable Listener listener;
  private final Durations durations;
  private Limits limits;

  Exploration(
      Configuration configuration,
      Limits limits,
      Thresholds thresholds,
      WorkerPool pool,
      Explorer.@Nullable Listener listener) {
    boolean endless =
        configuration.spec().hasTerms() && !configuration.conditions().terms().isBounded();
    this.configuration =
        endless ? configuration.with(configuration.conditions().with(Terms.USUAL)) : configuration;
    this.limits = limits;
    this.thresholds = thresholds;
    this.pool = pool;
    this.listener = listener;
    durations = new Durations(configuration.conditions().timing());
  }

  Result result() {
    if (limits.uses(Reduction.MERGED_COPIES) && MergedCopies.appliesTo(configuration)) {
      MergedCopies merged = new MergedCopies(configuration, limits, pool);
      Result holds = merged.isNeeded() ? merged.result() : null;
      if (holds != null) {
        return holds;
      }
    }
    // Rounding adds states, which must not be listed, nor be taken as witnesses.
    boolean exact =
        listener != null || !configuration.properties().declared(Property.Kind.SOMETIMES).isEmpty();
    Result result = null;
    for (int failures = 0; result == null; failures++) {
      int tried = failures;
      result = onGrid(() -> exact ? durations.exact() : durations.grid(tried));
      result = result == null ? onNarrowedGrid(tried) : result;
    }
    return listener == null && restsOnChance(result) ? withFinerDraws(result) : result;
  }

  private static boolean restsOnChance(Result result) {
    Trace trace = result.trace();
    return trace != null && trace.loops() && Replay.restsOnChance(trace);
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

  /**
   * A real violation on the steps that showed a doubtful one, or null. Under drift the exact grid
   * is often too fine to reach even a gross one.
   */
  private @Nullable Result onNarrowedGrid(int failures) {
    TimeGrid grid = durations.narrowed(failures);
    if (grid == null) {
      return null;
    }
    Attempt attempt =
        new Attempt(
            with(grid),
            limits,
            thresholds,
            pool,
            durations,
            () -> !grid.equals(durations.narrowed(failures)));
    Liveness.Lasso lasso = attempt.counterexample;
    if (lasso == null) {
      return null;
    }
    Trace trace;
    try {
      trace = Replay.run(with(durations.exact()), lasso.events(), lasso.loopStart());
    } catch (InvalidInputException e) {
      // A loop may close only because two durations were narrowed to the same.
      return null;
    }
    // A draw that was left out may be the lucky one.
    return trace.violation() == null
            || (durations.hasRanges()
                && trace.violation().property().kind(configuration.spec()) != Property.Kind.ALWAYS)
        ? null
        : withFigures(Result.violated(NAME, trace), attempt);
  }

  private Configuration with(TimeGrid grid) {
    Conditions conditions = configuration.conditions();
    return grid.equals(conditions.timing().grid())
        ? configuration
        : configuration.with(conditions.with(conditions.timing().with(grid)));
  }

  /** Null if the grid is rounded and shows a violation, which may not be real. */
  private @Nullable Result onGrid(Supplier<TimeGrid> suitable) {
    while (true) {
      TimeGrid grid = suitable.get();
      Configuration gridded = with(grid);
      Attempt attempt =
          new Attempt(
              gridded, limits, thresholds, pool, durations, () -> !grid.equals(suitable.get()));
      limits = attempt.needsUnreduced ? limits.without(Reduction.PERSISTENT_SETS) : limits;
      if (attempt.counterexample != null) {
        return grid.rounded()
            ? null
            : withFigures(violated(gridded, attempt.counterexample), attempt);
      } else if (!attempt.outdated) {
        return withFigures(withoutViolation(attempt), attempt);
      }
    }
  }

  private Result withoutViolation(Attempt attempt) {
    if (attempt.cutOff != null) {
      return Result.inconclusive(NAME, configuration, attempt.cutOff);
    } else if (!attempt.tables.sawElection()) {
      return Result.inconclusive(
          NAME, configuration, "no node ever started, so no election was checked");
    } else if (configuration.spec().quorum() && !attempt.sawLeader) {
      return Result.inconclusive(
          NAME,
          configuration,
          "nobody was ever elected"
              + (configuration.spec().hasTerms() ? " in the storm, so raise --terms" : ""));
    } else if (configuration.spec().hasTerms()
        && configuration.properties().anyLiveness()
        && !attempt.tables.sawCalm()) {
      return Result.inconclusive(
          NAME,
          configuration,
          "the calm never began, since some node is past term "
              + configuration.conditions().terms().calmFrom()
              + " once all have started; raise --terms");
    } else if (listener != null) {
      new StateGraph(Objects.requireNonNull(attempt.last)).list(listener);
    }
    Configuration searched = attempt.tables.configuration;
    Result result =
        Result.holds(NAME, configuration)
            .withNotes(durations.notes(searched.conditions().timing().grid()));
    for (Property sometimes : searched.properties().declared(Property.Kind.SOMETIMES)) {
      result =
          result.with(
              new Figure(Figure.Kind.WITNESS, sometimes.label()),
              attempt.witnessed.contains(sometimes.label()) ? 1 : 0);
    }
    return result;
  }

  private static Result withFigures(Result result, Attempt attempt) {
    return result
        .with(Figure.STATES, attempt.states)
        .with("transitions", attempt.transitions)
        .withNotes(attempt.notes);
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
