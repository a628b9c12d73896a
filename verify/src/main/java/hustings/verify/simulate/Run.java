package hustings.verify.simulate;

import hustings.model.network.Configuration;
import hustings.model.network.Violation;
import hustings.verify.Figure;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Scope;
import hustings.verify.Verdict;
import hustings.verify.trace.Trace;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One execution and its cost. It is a sample, so at best it has {@code passed}.
 *
 * @param leaders one id for each component that knows a leader at the end, in node order. Under a
 *     quorum, the one that a majority follows, or after a violation all that lead
 * @param components how many components the live nodes form at the end
 * @param steps the step in which the last node learnt its leader; outside lock-step, steps follow
 *     the longest chain of messages
 * @param messagesByKind in the order in which the kinds were first sent
 * @param starts how many times a node started
 * @param faults how many faults happened
 * @param witnesses for each {@code sometimes} property, whether it was true in some state
 * @param skipped the scripted events that the rules did not allow when their time came
 * @param trace there on a violation, or if it was asked for; it has been replayed
 * @param why why the run is inconclusive
 */
public record Run(
    Configuration configuration,
    Schedule schedule,
    Verdict verdict,
    List<Long> leaders,
    int components,
    long steps,
    long events,
    long messages,
    Map<String, Long> messagesByKind,
    long starts,
    long faults,
    Map<Figure, Long> witnesses,
    List<ScriptedEvent> skipped,
    @Nullable Trace trace,
    @Nullable Reason why) {

  /** The name of the engine in results. */
  public static final String ENGINE = "simulate";

  /** A run that had to be left behind, and so has no figures. */
  public static Run abandoned(Configuration configuration, Schedule schedule, String reason) {
    return new Run(
        configuration,
        schedule,
        Verdict.INCONCLUSIVE,
        List.of(),
        0,
        0,
        0,
        0,
        Map.of(),
        0,
        0,
        Map.of(),
        List.of(),
        null,
        Reason.of(reason));
  }

  /** Why the run is inconclusive, in words. */
  public @Nullable String reason() {
    return why == null ? null : why.words();
  }

  public long messages(String kind) {
    return messagesByKind.getOrDefault(kind, 0L);
  }

  public @Nullable Violation violation() {
    return trace == null ? null : trace.violation();
  }

  /** The verdict in the form that all engines share. */
  public Result result() {
    Scope scope =
        Scope.of(configuration)
            .and("one " + schedule.kind().label() + " run, seed " + schedule.seed());
    Trace counterexample = verdict == Verdict.VIOLATED ? trace : null;
    return new Result(verdict, ENGINE, scope, Map.of(), List.of(), counterexample, why)
        .with("events", events)
        .withWitnesses(witnesses);
  }
}
