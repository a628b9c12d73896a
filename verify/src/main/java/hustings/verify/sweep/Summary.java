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
  private final boolean whole;
  private final Map<Figure, Long> counts = new LinkedHashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> engines = new LinkedHashSet<>();
  private long seen;
  private long open;
  private long extra;

  /** How many items of the scope were searched for witnesses. */
  private long searched;

  private boolean sampled;
  private @Nullable Result failure;
  private @Nullable Result firstOpen;

  /**
   * Begins with no items.
   *
   * @param whole the items are all of the job's, and not one shard's
   */
  Summary(String unit, long expected, boolean whole) {
    this.whole = whole;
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
      searched += result.counts().keySet().stream().anyMatch(Summary::isWitness) ? 1 : 0;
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
    if (failure != null) {
      // The job stopped early, so it says nothing that a witness is missing.
      all.entrySet().removeIf(count -> isWitness(count.getKey()) && count.getValue() == 0);
    }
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
    Result result =
        new Result(
            failure == null ? verdict : failure.verdict(),
            engines.isEmpty() ? "none" : String.join(" and ", engines),
            Scope.of(scope),
            Collections.unmodifiableMap(all),
            failure == null ? List.copyOf(notes) : failure.notes(),
            failure == null ? null : failure.trace(),
            failure == null ? reasons.stream().reduce(Reason::and).orElse(null) : failure.why());
    return result.unwitnessed().isEmpty() ? result : withoutWitness(result, inScope);
  }

  /** Only a search of every state of every item shows that a property is never true. */
  private Result withoutWitness(Result result, long inScope) {
    String names = String.join(", ", result.unwitnessed());
    if (result.verdict() == Verdict.PASSED) {
      return result.withNote("a sample cannot show that " + names + " is never true");
    } else if (result.verdict() != Verdict.HOLDS) {
      return result;
    } else if (!whole) {
      return result.withNote(names + " may be true in another shard; merge decides");
    } else if (searched < inScope) {
      return result
          .withVerdict(Verdict.INCONCLUSIVE)
          .withReason(
              names
                  + " was not seen to be true, and not every engine looked; try --engine explore");
    }
    return result
        .withVerdict(Verdict.VIOLATED)
        .withReason(names + " should sometimes be true, but is false in every state of the scope");
  }

  private static boolean isWitness(Figure figure) {
    return figure.kind() == Figure.Kind.WITNESS;
  }
}
