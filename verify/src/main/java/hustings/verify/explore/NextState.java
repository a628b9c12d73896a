package hustings.verify.explore;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's successor of its current state, packed as it is made. */
final class NextState {
  long[] packed;
  long hash;

  private final Unpacked state;
  private BitLayout layout;
  private final @Nullable Representatives representatives;

  // Under a symmetry: the successor by slot, the ranks of its images, and those of the state's.
  private final Cell<?>[] cells;
  private final long[] ranks;
  private final long[] ranksBefore;

  NextState(Unpacked state, @Nullable Representatives representatives) {
    this.state = state;
    this.representatives = representatives;
    refresh();
    cells = state.cells();
    ranks = new long[representatives == null ? 0 : representatives.group.size];
    ranksBefore = ranks.clone();
  }

  /** Catches up with the state. */
  void loaded() {
    if (representatives != null) {
      state.copyTo(cells);
      representatives.rank(cells, ranksBefore);
    }
  }

  /** Catches up with the layout. */
  void refresh() {
    layout = state.layout;
    packed = new long[layout.words];
  }

  void begin() {
    for (int word = 0; word < packed.length; word++) {
      packed[word] = state.packed[word];
    }
    hash = state.hash;
    if (representatives != null) {
      state.copyTo(cells);
      System.arraycopy(ranksBefore, 0, ranks, 0, ranks.length);
    }
  }

  /** A number too wide for its field spoils the successor; the search then repacks and retries. */
  void change(int slot, Cell<?> from, Cell<?> to) {
    layout.flip(packed, 0, slot, from.id ^ to.id);
    hash ^= from.hash ^ to.hash;
    if (representatives != null) {
      cells[slot] = to;
      representatives.rerank(from, to, ranks);
    }
  }

  /** Turns it into the state that is kept for it, and says by which permutation. */
  int rename() {
    return representatives == null ? Automorphisms.IDENTITY : rename(representatives);
  }

  private int rename(Representatives kept) {
    int permutation = kept.toKept(cells, ranks);
    if (permutation != Automorphisms.IDENTITY) {
      Arrays.fill(packed, 0);
      hash = 0;
      for (Cell<?> cell : cells) {
        Cell<?> image = kept.images.of(cell, permutation);
        layout.flip(packed, 0, image.slot, image.id);
        hash ^= image.hash;
      }
    }
    return permutation;
  }
}
