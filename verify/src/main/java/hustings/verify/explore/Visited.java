package hustings.verify.explore;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Every state reached, by level. The hash splits them into parts, so that threads can add to
 * different parts with no locks. A state's name is its number in its part, above the part's own.
 */
final class Visited {
  private static final int PART_BITS = 6;
  static final int PARTS = 1 << PART_BITS;

  /** Names must stay positive ints, however unevenly the parts fill. */
  static final long CAPACITY = 1_500_000_000L;

  private final StateSet[] parts = new StateSet[PARTS];

  /** For each level, and one more, how many states each part held before it. */
  private final List<int[]> levelStarts = new ArrayList<>();

  private BitLayout layout;

  Visited(BitLayout layout) {
    this.layout = layout;
    Arrays.setAll(parts, part -> new StateSet(layout));
    levelStarts.add(new int[PARTS]);
  }

  static int partOfHash(long hash) {
    return (int) (hash >>> (Long.SIZE - PART_BITS));
  }

  static int name(int part, int index) {
    return (index << PART_BITS) | part;
  }

  static int part(int name) {
    return name & (PARTS - 1);
  }

  static int index(int name) {
    return name >>> PART_BITS;
  }

  StateSet set(int part) {
    return parts[part];
  }

  BitLayout layout() {
    return layout;
  }

  long size() {
    long size = 0;
    for (StateSet part : parts) {
      size += part.size();
    }
    return size;
  }

  /** Makes the states added since the last call a level, and says whether there were any. */
  boolean closeLevel() {
    int[] sizes = new int[PARTS];
    Arrays.setAll(sizes, part -> parts[part].size());
    return !Arrays.equals(sizes, levelStarts.get(levels())) && levelStarts.add(sizes);
  }

  int levels() {
    return levelStarts.size() - 1;
  }

  /** The number of a level's first state in a part. The next level's is one past its last. */
  int start(int level, int part) {
    return levelStarts.get(level)[part];
  }

  int level(int name) {
    int low = 0;
    int high = levels();
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (start(middle, part(name)) <= index(name)) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  void widen(BitLayout wider) {
    layout = wider;
    for (StateSet part : parts) {
      part.widen(wider);
    }
  }
}
