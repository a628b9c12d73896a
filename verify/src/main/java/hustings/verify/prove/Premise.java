package hustings.verify.prove;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What is known of one node's path in a quiescent execution. */
final class Premise {
  private static final int[] NO_FACTS = {};

  private final PathKind kind;

  /** The facts learnt from neighbours, ascending. */
  private final int[] given;

  /** The facts that follow from some of those, ascending. */
  private final int[] derived;

  Premise(PathKind kind) {
    this(kind, NO_FACTS, NO_FACTS);
  }

  private Premise(PathKind kind, int[] given, int[] derived) {
    this.kind = kind;
    this.given = given;
    this.derived = derived;
  }

  PathKind kind() {
    return kind;
  }

  /** The first so many of the given facts. */
  int[] given(int most) {
    return Arrays.copyOf(given, Math.min(most, given.length));
  }

  boolean has(int fact) {
    return Arrays.binarySearch(given, fact) >= 0 || Arrays.binarySearch(derived, fact) >= 0;
  }

  Premise withGiven(int fact) {
    return new Premise(kind, merged(given, fact), derived);
  }

  Premise withDerived(int[] facts) {
    return new Premise(kind, given, merged(derived, facts));
  }

  private static int[] merged(int[] some, int... more) {
    int[] all = Arrays.copyOf(some, some.length + more.length);
    System.arraycopy(more, 0, all, some.length, more.length);
    Arrays.sort(all);
    return all;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Premise premise
        && kind == premise.kind
        && Arrays.equals(given, premise.given)
        && Arrays.equals(derived, premise.derived);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(given) + kind.hashCode();
  }
}
