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
final class Reasoner {
  /**
   * What follows from a premise.
   *
   * @param news the facts that it did not have
   * @param after the premise with them
   */
  record Conclusion(List<Integer> news, Premise after) {}

  private final Terrain terrain;
  private final Map<Premise, Optional<Conclusion>> conclusions = new ConcurrentHashMap<>();
  private final Map<Premise, Integer> undecidedEnds = new ConcurrentHashMap<>();

  Reasoner(Terrain terrain) {
    this.terrain = terrain;
  }

  /** Returns nothing if no path fits, so that the premise is contradictory. */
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
    premise.given().forEach(candidates::remove);
    premise.derived().forEach(candidates::remove);
    List<Integer> news = new ArrayList<>();
    while (!candidates.isEmpty()) {
      Integer fact = candidates.first();
      candidates.remove(fact);
      search.avoiding(fact).ifPresentOrElse(candidates::retainAll, () -> news.add(fact));
    }
    return Optional.of(new Conclusion(List.copyOf(news), premise.withDerived(news)));
  }

  /** Requiring fewer facts leaves more paths, so leaving some out can only weaken the proof. */
  private PathSearch search(Premise premise) {
    terrain.allowance().checkTime();
    int[] required =
        premise.given().stream()
            .limit(PathSearch.MOST_REQUIRED)
            .mapToInt(Integer::intValue)
            .toArray();
    return new PathSearch(terrain, premise.course(), required);
  }
}
