package hustings.verify.explore;

import hustings.model.InvalidInputException;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Snapshot;
import hustings.verify.Engine;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.WorkerPool;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Trace;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code explore} engine: visits every global state and checks all five properties. */
public final class Explorer implements Engine {
  private static final String NAME = "explore";

  /** How far to search again, unreduced, for a counterexample that is truly the shortest. */
  private static final long STATES_TO_SHORTEN = 200_000;

  /** Below this, waking a thread costs more than it saves. */
  private static final int STATES_WORTH_SHARING = 1024;

  private static final int QUEUE_WORTH_NAMING = 16;

  /** Hears of every state, and then of every transition, one for each event. */
  public interface Listener {
    void state(int index, Snapshot snapshot);

    void transition(int from, int to);
  }

  private final int worthSharing;

  public Explorer() {
    this(STATES_WORTH_SHARING);
  }

  /** Lets a test put several threads on a small search. */
  Explorer(int worthSharing) {
    this.worthSharing = worthSharing;
  }

  @Override
  public Result check(Configuration configuration, Limits limits) {
    Result result = explore(configuration, limits, null);
    Trace found = result.trace();
    // Reduction can also lead down an endless branch, past a violation that lies close by.
    boolean cutOff = result.verdict() == Verdict.INCONCLUSIVE && !limits.isOutOfTime();
    if (!(found != null || cutOff) || !limits.reduce() || !Reducer.appliesTo(configuration)) {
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

  /** Checks without reduction and, if all holds, lists the whole graph. */
  public Result list(Configuration configuration, Limits limits, Listener listener) {
    return explore(configuration, limits.unreduced(), listener);
  }

  private Result explore(Configuration configuration, Limits limits, @Nullable Listener listener) {
    try (WorkerPool pool =
        new WorkerPool(Math.min(limits.threads(), Visited.PARTS), worthSharing)) {
      return search(new BreadthFirstSearch(configuration, limits, pool), limits, listener);
    } catch (OutOfMemoryError e) {
      return Result.inconclusive(NAME, configuration, Reason.OUT_OF_MEMORY);
    } catch (StateGraph.Unrepeatable e) {
      return Result.inconclusive(
          NAME,
          configuration,
          "the search does not replay: a handler is not deterministic, or a state or message is mutable");
    }
  }

  private static Result search(
      BreadthFirstSearch search, Limits limits, @Nullable Listener listener) {
    search.run();
    Result result =
        conclude(search, limits)
            .with(Figure.STATES, search.visited.size())
            .with("transitions", search.transitions);
    if (search.reduced) {
      result =
          result.withNote(
              "partial-order reduction left out schedules that cannot change the verdict");
    }

    if (listener != null && result.verdict() == Verdict.HOLDS) {
      new StateGraph(search).list(listener);
    }
    return result;
  }

  private static Result conclude(BreadthFirstSearch search, Limits limits) {
    Configuration configuration = search.tables.configuration;
    FoundViolation finding = search.finding;
    if (finding != null) {
      StateGraph graph = new StateGraph(search);
      List<Event> events = graph.events(graph.pathTo(finding.state()));
      if (finding.event() != null) {
        events.add(finding.event());
      }
      return violated(configuration, events, Trace.NO_LOOP);
    }
    Reason cutOff = search.cutOff;
    if (!search.exhausted && mayHaveCycle(search)) {
      StateGraph graph = new StateGraph(search);
      CycleFinder finder = new CycleFinder(search, graph, limits);
      List<Integer> cycle = finder.find();
      if (!cycle.isEmpty()) {
        List<Event> events = graph.events(graph.pathTo(cycle.get(0)));
        int loopStart = events.size();
        events.addAll(graph.events(cycle));
        return violated(configuration, events, loopStart);
      } else if (finder.ranOutOfTime()) {
        cutOff = Reason.OUT_OF_TIME;
      }
    }
    if (cutOff != null) {
      // Time or memory may have run out in the very level that passed the limit on states.
      boolean tooMany = search.visited.size() > limits.maxStates();
      Reason reason = tooMany ? cutOff.with(Set.of(Reason.Limit.STATES)) : cutOff;
      return Result.inconclusive(NAME, configuration, reason.between("", crowding(search)));
    }
    return search.sawElection()
        ? Result.holds(NAME, configuration)
        : Result.inconclusive(
            NAME, configuration, "no node ever started, so no election was checked");
  }

  private static boolean mayHaveCycle(BreadthFirstSearch search) {
    boolean onlyDeliveries = !search.sawTimers() && !search.tables.configuration.spec().rounds();
    return search.sawTransitionBack && !(onlyDeliveries && LocalTermination.proves(search.tables));
  }

  private static String crowding(BreadthFirstSearch search) {
    Tables tables = search.tables;
    return search.overflowed() || tables.longestQueue() < QUEUE_WORTH_NAMING + tables.nodes
        ? ""
        : "; " + tables.fullestLink() + " had grown to " + tables.longestQueue() + " messages";
  }

  private static Result violated(Configuration configuration, List<Event> events, int loopStart) {
    Trace trace;
    try {
      trace = Replay.run(configuration, events, loopStart);
    } catch (InvalidInputException e) {
      throw new StateGraph.Unrepeatable();
    }
    if (trace.violation() == null) {
      throw new StateGraph.Unrepeatable();
    }
    return Result.violated(NAME, trace);
  }
}
