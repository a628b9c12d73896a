package hustings.verify.explore;

/**
 * The numbers of states at which a search changes its ways. Tests lower them.
 *
 * @param sharing below this, waking a thread costs more than it saves
 * @param renaming below this, so does checking the handlers for a symmetry
 * @param luck in a larger calm, it is worth looking for one way in which the coins win
 */
record Thresholds(int sharing, long renaming, long luck) {
  static final Thresholds USUAL = new Thresholds(1024, 500_000, 400_000);
}
