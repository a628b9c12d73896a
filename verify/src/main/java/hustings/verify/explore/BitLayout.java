package hustings.verify.explore;

import java.util.stream.IntStream;

/** Where each slot's number lies in the few longs of a packed state. No field straddles two. */
final class BitLayout {
  final int words;

  /** The slots that have any bits. */
  final int[] slotsInUse;

  private final int[] word;

  /**
   * For each slot, the first bit of its field in the whole state, above its mask: one read for
   * both.
   */
  private final long[] fields;

  /** Makes room for slots of these sizes, and hands out the bits left over so that it lasts. */
  BitLayout(int[] sizes) {
    int slots = sizes.length;
    int[] width = new int[slots];
    word = new int[slots];
    fields = new long[slots];
    int needed = 0;
    for (int slot = 0; slot < slots; slot++) {
      width[slot] = Integer.SIZE - Integer.numberOfLeadingZeros(sizes[slot] - 1);
      needed += width[slot];
    }
    // A few spare bits at least, or the next new value would force another repack.
    int count = (needed + needed / 16) / Long.SIZE + 1;
    int[] used = new int[count];
    while (!spread(width, used)) {
      used = new int[++count];
    }
    words = count;
    widen(width, used);
    int[] next = new int[words];
    for (int slot = 0; slot < slots; slot++) {
      long firstBit = (long) word[slot] * Long.SIZE + next[word[slot]] % Long.SIZE;
      fields[slot] = (firstBit << 32) | ((1L << width[slot]) - 1);
      next[word[slot]] += width[slot];
    }
    slotsInUse = IntStream.range(0, slots).filter(slot -> width[slot] > 0).toArray();
  }

  /** Deals the slots to the words in turn, each to the emptier of the next two. */
  private boolean spread(int[] width, int[] used) {
    int turn = 0;
    for (int slot = 0; slot < width.length; slot++) {
      int other = (turn + 1) % used.length;
      turn = used[other] <= used[turn] ? other : turn;
      word[slot] = turn;
      used[turn] += width[slot];
      if (used[turn] > Long.SIZE) {
        return false;
      }
    }
    return true;
  }

  /** Slots that have grown the most are the likeliest to grow again, so they are served first. */
  private void widen(int[] width, int[] used) {
    int[] needed = width.clone();
    for (int pass = 0; pass < 4; pass++) {
      for (int wanted = 30 - pass; wanted >= 0; wanted--) {
        for (int slot = 0; slot < width.length; slot++) {
          if (needed[slot] == wanted && used[word[slot]] < Long.SIZE) {
            width[slot]++;
            used[word[slot]]++;
          }
        }
      }
    }
  }

  boolean fits(int[] sizes) {
    for (int slot = 0; slot < sizes.length; slot++) {
      if (sizes[slot] - 1 > (int) fields[slot]) {
        return false;
      }
    }
    return true;
  }

  int get(long[] packed, int offset, int slot) {
    long field = fields[slot];
    int firstBit = (int) (field >>> 32);
    // A shift uses only the low six bits of its distance.
    return (int) (packed[offset + (firstBit >>> 6)] >>> firstBit) & (int) field;
  }

  /** Flips the given bits of a slot's number. */
  void flip(long[] packed, int offset, int slot, int bits) {
    int firstBit = (int) (fields[slot] >>> 32);
    packed[offset + (firstBit >>> 6)] ^= (long) bits << firstBit;
  }
}
