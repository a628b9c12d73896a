package hustings.verify.sweep;

import hustings.verify.Result;
import hustings.verify.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Folds the results of a job's items, in order and up to the first violation, into one. Figures are
 * summed, except that of those named {@code max...} the largest is kept.
 */
final class Summary {
  private static final int MOST_NOTES = 8;

  private final String unit;
  private final long expected;
  private final Map<String, Long> figures = new LinkedHashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> engines = new LinkedHashSet<>();
  private long seen;
  private long open;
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
    if (!result.figures().containsKey(Job.SAMPLES)) {
      engines.add(result.engine());
    }
    result
        .figures()
        .forEach(
            (name, value) ->
                figures.merge(name, value, name.startsWith("max") ? Math::max : Long::sum));
    notes.addAll(result.notes().stream().limit(Math.max(0, MOST_NOTES - notes.size())).toList());
    sampled |= result.verdict() == Verdict.PASSED && !result.figures().containsKey(Job.SAMPLES);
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
  Result result(String scope, String whyShort) {
    long inScope = seen - open - figures.getOrDefault(Job.SAMPLES, 0L);
    Map<String, Long> all = new LinkedHashMap<>(Map.of(unit, inScope));
    figures.forEach(all::putIfAbsent);
    List<String> reasons = new ArrayList<>();
    if (firstOpen != null) {
      String which =
          expected == 1
              ? ""
              : open
                  + " of "
                  + expected
                  + " "
                  + unit
                  + " are undecided, the first being "
                  + firstOpen.scope()
                  + "\n";
      reasons.add(which + firstOpen.reason());
    }
    if (expected == 0) {
      reasons.add("there is nothing to check: use fewer shards");
    } else if (seen < expected) {
      reasons.add(
          (expected - seen) + " of " + expected + " " + unit + " were not checked: " + whyShort);
    }
    Verdict verdict =
        !reasons.isEmpty()
            ? Verdict.INCONCLUSIVE
            : sampled || inScope == 0 ? Verdict.PASSED : Verdict.HOLDS;
    String reason = reasons.isEmpty() ? null : String.join("\n", reasons);
    return new Result(
        failure == null ? verdict : failure.verdict(),
        engines.isEmpty() ? "none" : String.join(" and ", engines),
        scope,
        Collections.unmodifiableMap(all),
        failure == null ? List.copyOf(notes) : failure.notes(),
        failure == null ? null : failure.trace(),
        failure == null ? reason : failure.reason());
  }
}
