package hustings.verify.explore;

import java.util.Arrays;

/**
 * One part of the visited states, numbered in the order added. It is exact: the hash only finds
 * candidates, and whole states are compared. One thread at a time may use it.
 */
final class StateSet {
  static final int ABSENT = -1;

  private static final int PAGE_BITS = 11;
  private static final int PAGE = 1 << PAGE_BITS;

  /** Open addressing. An entry is 32 bits of hash above the state's number plus one; 0 is free. */
  private long[] table = new long[8];

  private long[][] pages = {new long[0]};
  private BitLayout[] pageLayouts;
  private BitLayout layout;
  private int words;
  private int size;

  StateSet(BitLayout layout) {
    this.layout = layout;
    words = layout.words;
    pageLayouts = new BitLayout[] {layout};
  }

  int size() {
    return size;
  }

  /** The page that holds a state, in the current layout. */
  long[] page(int index) {
    int page = index >>> PAGE_BITS;
    return pageLayouts[page] == layout ? pages[page] : repack(page);
  }

  int offset(int index) {
    return (index & (PAGE - 1)) * words;
  }

  /** The number of a state, which is added if it is new. */
  int add(long[] packed, int offset, long hash) {
    int place = probe(packed, offset, (int) hash);
    if (table[place] != 0) {
      return (int) table[place] - 1;
    }
    append(packed, offset);
    table[place] = (hash << 32) | size;
    if (size > table.length / 5 * 4) {
      grow();
    }
    return size - 1;
  }

  /** The number of a state, or {@link #ABSENT}. */
  int find(long[] packed, int offset, long hash) {
    return (int) table[probe(packed, offset, (int) hash)] - 1;
  }

  /** Reads where a hash leads, so that the wait for memory overlaps with others. */
  long touch(long hash) {
    return table[(int) hash & (table.length - 1)];
  }

  private int probe(long[] packed, int offset, int tag) {
    long[] entries = table;
    int last = entries.length - 1;
    for (int place = tag & last; ; place = (place + 1) & last) {
      long entry = entries[place];
      if (entry == 0 || ((int) (entry >>> 32) == tag && matches((int) entry - 1, packed, offset))) {
        return place;
      }
    }
  }

  private boolean matches(int index, long[] packed, int offset) {
    long[] page = page(index);
    int at = offset(index);
    for (int word = 0; word < words; word++) {
      if (page[at + word] != packed[offset + word]) {
        return false;
      }
    }
    return true;
  }

  private void append(long[] packed, int offset) {
    int page = size >>> PAGE_BITS;
    int at = offset(size);
    if (page > 0 && at == 0) {
      if (page == pages.length) {
        pages = Arrays.copyOf(pages, 2 * page);
        pageLayouts = Arrays.copyOf(pageLayouts, 2 * page);
      }
      pages[page] = new long[PAGE * words];
      pageLayouts[page] = layout;
    } else if (at == page(size).length) {
      // The first page grows by steps, since most searches are small.
      pages[page] = Arrays.copyOf(pages[page], Math.max(4 * words, 2 * at));
    }
    long[] into = pages[page];
    for (int word = 0; word < words; word++) {
      into[at + word] = packed[offset + word];
    }
    size++;
  }

  private void grow() {
    long[] larger = new long[2 * table.length];
    int last = larger.length - 1;
    for (long entry : table) {
      if (entry != 0) {
        int place = (int) (entry >>> 32) & last;
        while (larger[place] != 0) {
          place = (place + 1) & last;
        }
        larger[place] = entry;
      }
    }
    table = larger;
  }

  /** Moves to a wider layout. A page is rewritten only when next used, and most never are. */
  void widen(BitLayout wider) {
    layout = wider;
    words = wider.words;
  }

  /** Rewrites every page now, so that several threads may then read. */
  void settle() {
    for (int index = 0; index < size; index += PAGE) {
      page(index);
    }
  }

  private long[] repack(int page) {
    BitLayout old = pageLayouts[page];
    long[] source = pages[page];
    long[] target = words == old.words ? source : new long[source.length / old.words * words];
    long[] state = new long[old.words];
    int count = Math.min(PAGE, size - page * PAGE);
    for (int index = 0; index < count; index++) {
      System.arraycopy(source, index * old.words, state, 0, old.words);
      Arrays.fill(target, index * words, (index + 1) * words, 0);
      for (int slot : old.slotsInUse) {
        layout.flip(target, index * words, slot, old.get(state, 0, slot));
      }
    }
    pageLayouts[page] = layout;
    pages[page] = target;
    return target;
  }
}
