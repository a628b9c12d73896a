package hustings.verify;

import hustings.model.network.Configuration;
import hustings.model.network.Violation;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a check found.
 *
 * @param scope what was asked, in words; only {@code holds} says that it was all covered
 * @param figures counts such as {@code states}, in the order added; a sweep sums them
 * @param notes assumptions and coverage that the reader should know
 * @param trace the counterexample, which has been replayed
 * @param reason why there is no answer, and what to try
 */
public record Result(
    Verdict verdict,
    String engine,
    String scope,
    Map<String, Long> figures,
    List<String> notes,
    @Nullable Trace trace,
    @Nullable String reason) {

  public static Result holds(String engine, Configuration configuration) {
    return of(Verdict.HOLDS, engine, Scopes.describe(configuration));
  }

  public static Result violated(String engine, Trace trace) {
    Objects.requireNonNull(trace.violation(), "the trace breaks no property");
    String scope = Scopes.describe(trace.configuration());
    return new Result(Verdict.VIOLATED, engine, scope, Map.of(), List.of(), trace, null);
  }

  public static Result inconclusive(String engine, Configuration configuration, String reason) {
    return of(Verdict.INCONCLUSIVE, engine, Scopes.describe(configuration)).withReason(reason);
  }

  public static Result of(Verdict verdict, String engine, String scope) {
    return new Result(verdict, engine, scope, Map.of(), List.of(), null, null);
  }

  public Result with(String figure, long value) {
    Map<String, Long> more = new LinkedHashMap<>(figures);
    more.put(figure, value);
    return new Result(
        verdict, engine, scope, Collections.unmodifiableMap(more), notes, trace, reason);
  }

  public Result withNote(String note) {
    return withNotes(List.of(note));
  }

  public Result withNotes(List<String> added) {
    List<String> more = new ArrayList<>(notes);
    more.addAll(added);
    return new Result(verdict, engine, scope, figures, List.copyOf(more), trace, reason);
  }

  public Result withReason(String text) {
    return new Result(verdict, engine, scope, figures, notes, trace, text);
  }

  /** The same result with a better counterexample. */
  public Result withTrace(Trace better) {
    return new Result(verdict, engine, scope, figures, notes, better, reason);
  }

  public Result withScope(String text) {
    return new Result(verdict, engine, text, figures, notes, trace, reason);
  }

  /** A figure that the engine reported. */
  public long figure(String name) {
    return Objects.requireNonNull(figures.get(name), () -> "no figure " + name + " in " + figures);
  }

  public @Nullable Violation violation() {
    return trace == null ? null : trace.violation();
  }
}
