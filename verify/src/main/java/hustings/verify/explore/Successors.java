package hustings.verify.explore;

import java.util.Arrays;

/** Packed states, each after its hash, on their way to the visited set and sorted by its parts. */
final class Successors {
  private final long[][] buffers = new long[Visited.PARTS][0];
  private final int[] lengths = new int[Visited.PARTS];

  /** Whether each is followed by the faults that the step to it woke. */
  private final boolean withFaults;

  Successors(boolean withFaults) {
    this.withFaults = withFaults;
  }

  void add(long[] packed, long hash, long awake) {
    int part = Visited.partOfHash(hash);
    int at = lengths[part];
    long[] buffer = buffers[part];
    if (at + packed.length + 1 >= buffer.length) {
      buffer = Arrays.copyOf(buffer, at + at / 2 + 8 * (packed.length + 2));
      buffers[part] = buffer;
    }
    buffer[at++] = hash;
    for (long word : packed) {
      buffer[at++] = word;
    }
    if (withFaults) {
      buffer[at++] = awake;
    }
    lengths[part] = at;
  }

  long[] buffer(int part) {
    return buffers[part];
  }

  int length(int part) {
    return lengths[part];
  }

  void clear() {
    Arrays.fill(lengths, 0);
  }
}
