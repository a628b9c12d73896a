package hustings.verify.prove;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Step 4 at one node: what lies on all the paths that fit a premise. Answers depend on the premise
 * alone, so all cases and threads share them.
 */
final class LocalInference {
  /**
   * What follows from a premise.
   *
   * @param news the facts that the premise did not have
   * @param after the premise with those facts
   */
  record Conclusion(List<Integer> news, Premise after) {}

  private final IndexedGraph indexed;
  private final Map<Premise, Optional<Conclusion>> conclusions = new ConcurrentHashMap<>();
  private final Map<Premise, Integer> undecidedEnds = new ConcurrentHashMap<>();

  LocalInference(IndexedGraph indexed) {
    this.indexed = indexed;
  }

  /** Empty if no path fits the premise. */
  Optional<Conclusion> conclude(Premise premise) {
    return remembered(conclusions, premise, this::derive);
  }

  /** The last state of some path that fits and does not end decided, or -1. */
  int undecidedEnd(Premise premise) {
    return remembered(undecidedEnds, premise, unknown -> search(unknown).undecidedEnd());
  }

  /** Unlike {@code computeIfAbsent}, this holds no lock during the work. */
  private static <T> T remembered(
      Map<Premise, T> answers, Premise premise, Function<Premise, T> work) {
    T answer = answers.get(premise);
    if (answer == null) {
      answer = work.apply(premise);
      answers.put(premise, answer);
    }
    return answer;
  }

  /** Only the facts of one path can be on all, and each is tested by a search that avoids it. */
  private Optional<Conclusion> derive(Premise premise) {
    PathSearch search = search(premise);
    Optional<Set<Integer>> witness = search.any();
    if (witness.isEmpty()) {
      return Optional.empty();
    }
    TreeSet<Integer> candidates = new TreeSet<>(witness.get());
    candidates.removeIf(premise::has);
    List<Integer> news = new ArrayList<>();
    while (!candidates.isEmpty()) {
      Integer fact = candidates.first();
      candidates.remove(fact);
      search.avoiding(fact).ifPresentOrElse(candidates::retainAll, () -> news.add(fact));
    }
    int[] facts = news.stream().mapToInt(Integer::intValue).toArray();
    return Optional.of(new Conclusion(news, premise.withDerived(facts)));
  }

  /** Requiring fewer facts leaves more paths, so leaving some out can only weaken the proof. */
  private PathSearch search(Premise premise) {
    indexed.proofLimits().checkTime();
    return new PathSearch(indexed, premise.kind(), premise.given(PathSearch.MOST_REQUIRED));
  }
}
