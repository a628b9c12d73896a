package hustings.verify.explore;

import hustings.model.network.Configuration;
import hustings.model.network.CutOffException;
import hustings.model.network.Snapshot;
import hustings.verify.Engine;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.WorkerPool;
import hustings.verify.trace.Trace;
import org.jspecify.annotations.Nullable;

/** The {@code explore} engine: visits every global state and checks every property. */
public final class Explorer implements Engine {
  static final String NAME = "explore";

  /** How far to search again, unreduced, for a counterexample that is truly the shortest. */
  private static final long STATES_TO_SHORTEN = 200_000;

  /** Hears of every state, and then of every transition, one for each event. */
  public interface Listener {
    /** The configuration, with the grid of moments that was searched. */
    default void searched(Configuration configuration) {}

    void state(int index, Snapshot snapshot);

    void transition(int from, int to);
  }

  private final Thresholds thresholds;

  public Explorer() {
    this(Thresholds.USUAL);
  }

  Explorer(Thresholds thresholds) {
    this.thresholds = thresholds;
  }

  @Override
  public Result check(Configuration configuration, Limits limits) {
    Result result = explore(configuration, limits, null);
    Trace found = result.trace();
    // Reduction can also lead down an endless branch, past a violation that lies close by.
    boolean cutOff = result.verdict() == Verdict.INCONCLUSIVE && !limits.isOutOfTime();
    if (!(found != null || cutOff) || !result.notes().contains(Exploration.REDUCED)) {
      return result;
    }
    Limits again =
        limits.unreduced().withMaxStates(Math.min(limits.maxStates(), STATES_TO_SHORTEN));
    Result plain = explore(configuration, again, null);
    Trace shorter = plain.trace();
    if (found == null) {
      return shorter == null ? result : plain;
    }
    return shorter == null || shorter.events().size() > found.events().size()
        ? result
        : result.withTrace(shorter);
  }

  /** Checks without reduction or rounding and, if all holds, lists the whole graph. */
  public Result list(Configuration configuration, Limits limits, Listener listener) {
    return explore(configuration, limits.unreduced(), listener);
  }

  private Result explore(Configuration configuration, Limits limits, @Nullable Listener listener) {
    try (WorkerPool pool =
        new WorkerPool(Math.min(limits.threads(), Visited.PARTS), thresholds.sharing())) {
      return new Exploration(configuration, limits, thresholds, pool, listener).result();
    } catch (OutOfMemoryError e) {
      return Result.inconclusive(NAME, configuration, Reason.OUT_OF_MEMORY);
    } catch (CutOffException e) {
      return Result.inconclusive(NAME, configuration, String.valueOf(e.getMessage()));
    } catch (StateGraph.Unrepeatable e) {
      return Result.inconclusive(
          NAME,
          configuration,
          "the search does not replay: a handler is not deterministic, or a state or message is mutable");
    }
  }
}
