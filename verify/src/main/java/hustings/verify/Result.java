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
 * @param asked only {@code holds} says that it was all covered
 * @param counts in the order added
 * @param notes assumptions and coverage that the reader should know
 * @param trace the counterexample, which has been replayed. A {@code sometimes} property has none
 */
public record Result(
    Verdict verdict,
    String engine,
    Scope asked,
    Map<Figure, Long> counts,
    List<String> notes,
    @Nullable Trace trace,
    @Nullable Reason why) {

  public static Result holds(String engine, Configuration configuration) {
    return of(Verdict.HOLDS, engine, Scope.of(configuration));
  }

  public static Result violated(String engine, Trace trace) {
    Objects.requireNonNull(trace.violation(), "the trace breaks no property");
    return of(Verdict.VIOLATED, engine, Scope.of(trace.configuration())).withTrace(trace);
  }

  public static Result inconclusive(String engine, Configuration configuration, String reason) {
    return inconclusive(engine, configuration, Reason.of(reason));
  }

  public static Result inconclusive(String engine, Configuration configuration, Reason reason) {
    return of(Verdict.INCONCLUSIVE, engine, Scope.of(configuration)).withReason(reason);
  }

  public static Result of(Verdict verdict, String engine, String scope) {
    return of(verdict, engine, Scope.of(scope));
  }

  public static Result of(Verdict verdict, String engine, Scope scope) {
    return new Result(verdict, engine, scope, Map.of(), List.of(), null, null);
  }

  /** The same result with one more {@linkplain Figure#total total}. */
  public Result with(String things, long total) {
    return with(Figure.total(things), total);
  }

  public Result with(Figure figure, long count) {
    Map<Figure, Long> more = new LinkedHashMap<>(counts);
    more.put(figure, count);
    return new Result(verdict, engine, asked, Collections.unmodifiableMap(more), notes, trace, why);
  }

  /** The same result with the witnesses that another found, or looked for. */
  public Result withWitnesses(Map<Figure, Long> others) {
    Result result = this;
    for (Map.Entry<Figure, Long> other : others.entrySet()) {
      Figure figure = other.getKey();
      if (figure.kind() == Figure.Kind.WITNESS) {
        result = result.with(figure, figure.combine(count(figure), other.getValue()));
      }
    }
    return result;
  }

  public Result withNote(String note) {
    return withNotes(List.of(note));
  }

  public Result withNotes(List<String> added) {
    List<String> more = new ArrayList<>(notes);
    more.addAll(added);
    return new Result(verdict, engine, asked, counts, List.copyOf(more), trace, why);
  }

  public Result withReason(String words) {
    return withReason(Reason.of(words));
  }

  public Result withReason(Reason reason) {
    return new Result(verdict, engine, asked, counts, notes, trace, reason);
  }

  /** The same result with a better counterexample. */
  public Result withTrace(Trace better) {
    return new Result(verdict, engine, asked, counts, notes, better, why);
  }

  public Result withVerdict(Verdict other) {
    return new Result(other, engine, asked, counts, notes, trace, why);
  }

  public Result withScope(String words) {
    return new Result(verdict, engine, new Scope(words, asked.extra()), counts, notes, trace, why);
  }

  /** What was asked, in words. */
  public String scope() {
    return asked.words();
  }

  /** Why there is no answer, and what to try, in words. */
  public @Nullable String reason() {
    return why == null ? null : why.words();
  }

  /** Whether this limit left the check without an answer. */
  public boolean reached(Reason.Limit limit) {
    return why != null && why.reached().contains(limit);
  }

  /** Zero if the engine did not report it. */
  public long count(Figure figure) {
    return counts.getOrDefault(figure, 0L);
  }

  /** The counts by their names in JSON, such as {@code states}. */
  public Map<String, Long> figures() {
    Map<String, Long> byKey = new LinkedHashMap<>();
    counts.forEach((figure, count) -> byKey.put(figure.key(), count));
    return Collections.unmodifiableMap(byKey);
  }

  /** A figure that the engine reported. */
  public long figure(String name) {
    return Objects.requireNonNull(
        figures().get(name), () -> "no figure " + name + " in " + figures());
  }

  public @Nullable Violation violation() {
    return trace == null ? null : trace.violation();
  }

  /** The name of the property that is violated, if one is. */
  public @Nullable String property() {
    if (verdict != Verdict.VIOLATED) {
      return null;
    }
    Violation violation = violation();
    return violation != null
        ? violation.property().label()
        : unwitnessed().stream().findFirst().orElse(null);
  }

  /** The {@code sometimes} properties that were looked for, and never seen to be true. */
  public List<String> unwitnessed() {
    return counts.keySet().stream()
        .filter(figure -> figure.kind() == Figure.Kind.WITNESS && count(figure) == 0)
        .map(Figure::things)
        .toList();
  }
}
