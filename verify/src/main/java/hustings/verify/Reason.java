package hustings.verify;

import java.util.HashSet;
import java.util.Set;

/**
 * Why there is no answer, and what to try.
 *
 * @param reached the limits that stopped the work; code looks at these, and never at the words
 */
public record Reason(String words, Set<Limit> reached) {
  public static final Reason OUT_OF_TIME =
      of("time ran out; raise --timeout or narrow the scope", Limit.TIME);
  public static final Reason OUT_OF_MEMORY =
      of(
          "memory ran out; narrow the scope, or give more heap with HUSTINGS_JAVA_OPTS=-Xmx8g",
          Limit.MEMORY);

  /** What can run out. */
  public enum Limit {
    TIME,
    MEMORY,
    STATES
  }

  public static Reason of(String words, Limit... reached) {
    return new Reason(words, Set.of(reached));
  }

  /** The same reason, with words before and after it. */
  public Reason between(String before, String after) {
    return new Reason(before + words + after, reached);
  }

  /** Both reasons, each on its own line. */
  public Reason and(Reason other) {
    return with(other.reached).between("", "\n" + other.words);
  }

  public Reason with(Set<Limit> more) {
    Set<Limit> all = new HashSet<>(reached);
    all.addAll(more);
    return new Reason(words, Set.copyOf(all));
  }
}
