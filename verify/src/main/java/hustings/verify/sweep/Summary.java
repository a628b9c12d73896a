package hustings.verify.sweep;

import hustings.verify.Figure;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Scope;
import hustings.verify.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Folds the results of a job's items, in order and up to the first violation, into one. */
final class Summary {
  private static final int MOST_NOTES = 8;

  private final String unit;
  private final long expected;
  private final Map<Figure, Long> counts = new LinkedHashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> engines = new LinkedHashSet<>();
  private long seen;
  private long open;
  private long extra;
  private boolean sampled;
  private @Nullable Result failure;
  private @Nullable Result firstOpen;

  Summary(String unit, long expected) {
    this.unit = unit;
    this.expected = expected;
  }

  static boolean endsTheJob(Result result) {
    return result.verdict() == Verdict.VIOLATED || result.verdict() == Verdict.BROKEN;
  }

  /** The number of items folded so far. */
  long seen() {
    return seen;
  }

  boolean hasEnded() {
    return failure != null || seen == expected;
  }

  void add(Result result) {
    seen++;
    if (result.asked().extra()) {
      extra++;
    } else {
      engines.add(result.engine());
      sampled |= result.verdict() == Verdict.PASSED;
    }
    result.counts().forEach((figure, count) -> counts.merge(figure, count, figure::combine));
    notes.addAll(result.notes().stream().limit(Math.max(0, MOST_NOTES - notes.size())).toList());

    if (endsTheJob(result)) {
      failure = result;
    } else if (result.verdict() == Verdict.INCONCLUSIVE && open++ == 0) {
      firstOpen = result;
    }
  }

  /**
   * The verdict on the job.
   *
   * @param whyShort the reason, should some items be missing
   */
  Result result(String scope, Reason whyShort) {
    long inScope = seen - open - extra;
    Map<Figure, Long> all = new LinkedHashMap<>(Map.of(Figure.total(unit), inScope));
    counts.forEach(all::putIfAbsent);
    List<Reason> reasons = new ArrayList<>();
    String ofAll = " of " + expected + " " + unit;
    if (firstOpen != null) {
      String which = open + ofAll + " are undecided, the first being " + firstOpen.scope() + "\n";
      Reason why = Objects.requireNonNullElse(firstOpen.why(), Reason.of("no reason was given"));
      reasons.add(why.between(expected == 1 ? "" : which, ""));
    }
    if (expected == 0) {
      reasons.add(Reason.of("there is nothing to check: use fewer shards"));
    } else if (seen < expected) {
      reasons.add(whyShort.between((expected - seen) + ofAll + " were not checked: ", ""));
    }
    Verdict verdict =
        !reasons.isEmpty()
            ? Verdict.INCONCLUSIVE
            : sampled || inScope == 0 ? Verdict.PASSED : Verdict.HOLDS;
    return new Result(
        failure == null ? verdict : failure.verdict(),
        engines.isEmpty() ? "none" : String.join(" and ", engines),
        Scope.of(scope),
        Collections.unmodifiableMap(all),
        failure == null ? List.copyOf(notes) : failure.notes(),
        failure == null ? null : failure.trace(),
        failure == null ? reasons.stream().reduce(Reason::and).orElse(null) : failure.why());
  }
}
