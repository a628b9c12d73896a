package hustings.verify.explore;

/** One value that a slot of the global state has taken, with its number in that slot. */
class Cell<T> {
  final T value;
  final int id;

  /**
   * A state's hash is the XOR of its cells', so it follows a move cheaply and outlives a repack.
   */
  final long hash;

  Cell(T value, int slot, int id) {
    this.value = value;
    this.id = id;
    // The finaliser of SplitMix64.
    long mixed = (((long) slot << 32) | id) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    hash = mixed ^ (mixed >>> 31);
  }
}
