package hustings.verify.explore;

import org.jspecify.annotations.Nullable;

/** One value that a slot of the global state has taken, with its number in that slot. */
class Cell<T> {
  final T value;
  final int slot;
  final int id;

  /**
   * A state's hash is the XOR of its cells', so it follows a move cheaply and outlives a repack.
   */
  final long hash;

  /** Filled on first use. A reader that races a writer just misses. */
  Images.@Nullable Row images;

  /** Its share of a state's rank, once {@link Images} has needed it; until then 0. */
  long rank;

  Cell(T value, int slot, int id) {
    this.value = value;
    this.slot = slot;
    this.id = id;
    hash = mix(slot, id);
  }

  /** The finaliser of SplitMix64. */
  static long mix(int high, int low) {
    long mixed = (((long) high << 32) | Integer.toUnsignedLong(low)) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }
}
