package hustings.verify.explore;

import hustings.model.network.Globals;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Picks the one state that a search keeps, of those that some permutations make of each other. */
final class Representatives {
  final Symmetry symmetry;
  final Automorphisms group;
  final Images images;

  /** A subgroup, the identity first. */
  private final int[] permutations;

  Representatives(Symmetry symmetry) {
    this(symmetry, IntStream.range(0, symmetry.group.size).toArray());
  }

  private Representatives(Symmetry symmetry, int[] permutations) {
    this.symmetry = symmetry;
    this.permutations = permutations;
    group = symmetry.group;
    images = symmetry.images;
  }

  /** Uses only the permutations that leave something as it is. */
  Representatives keeping(IntPredicate keeps) {
    return new Representatives(symmetry, Arrays.stream(permutations).filter(keeps).toArray());
  }

  /** Whether a state, given by slot, stands for its images too. */
  boolean hasImages(Cell<?>[] state) {
    boolean owesStart = false;
    for (int slot = 0; state[slot] instanceof ActorCell actor; slot++) {
      owesStart |= actor.mustStart;
    }
    return symmetry.hasImages(owesStart, (Globals) state[state.length - 1].value);
  }

  /** Gives each image of a state its rank, by permutation. The lowest is kept. */
  void rank(Cell<?>[] state, long[] ranks) {
    Arrays.fill(ranks, 0);
    for (Cell<?> cell : state) {
      long[] own = images.row(cell).ranks();
      for (int each = 0; each < ranks.length; each++) {
        ranks[each] += own[each];
      }
    }
  }

  /** Brings the ranks up to date with one change. */
  void rerank(Cell<?> from, Cell<?> to, long[] ranks) {
    long[] before = images.row(from).ranks();
    long[] after = images.row(to).ranks();
    for (int each = 0; each < ranks.length; each++) {
      ranks[each] += after[each] - before[each];
    }
  }

  /** The permutation that takes a state with those ranks to the one that is kept. */
  int toKept(Cell<?>[] state, long[] ranks) {
    int best = Automorphisms.IDENTITY;
    for (int each : permutations) {
      if (ranks[each] < ranks[best]
          || (each != best
              && ranks[each] == ranks[best]
              && hash(state, each) < hash(state, best))) {
        best = each;
      }
    }
    return best == Automorphisms.IDENTITY || hasImages(state) ? best : Automorphisms.IDENTITY;
  }

  private long hash(Cell<?>[] state, int permutation) {
    long hash = 0;
    for (Cell<?> cell : state) {
      hash ^= images.of(cell, permutation).hash;
    }
    return hash;
  }

  Cell<?>[] kept(Cell<?>[] state) {
    long[] ranks = new long[group.size];
    rank(state, ranks);
    int permutation = toKept(state, ranks);
    return permutation == Automorphisms.IDENTITY ? state : images.of(state, permutation);
  }
}
