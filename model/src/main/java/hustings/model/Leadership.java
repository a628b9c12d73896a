package hustings.model;

/**
 * What an algorithm promises about its leaders. A node <i>leads</i> when its leader is its own id.
 */
public enum Leadership {
  /** A node that knows a leader keeps it, and is right. */
  FINAL,
  /** Opinions need only be right once they have settled. */
  EVENTUAL,
  /** No two nodes ever lead in one term. */
  PER_TERM,
  /** No two nodes lead at one instant. */
  EXCLUSIVE
}
