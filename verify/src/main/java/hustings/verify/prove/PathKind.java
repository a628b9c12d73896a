package hustings.verify.prove;

/** Which of a node's paths an assumption leaves. */
enum PathKind {
  /** Any path of the full graph. */
  ANY,
  /** Any path that stays in the undecided part. */
  UNDECIDED,
  /** Those of the undecided part that begin with the node's start. */
  STARTS_FIRST,
  /** Those that follow the undecided part, take a deciding edge, and go on in the full graph. */
  DECIDES_FIRST;

  /** Whether a path has an opening to get through: the start, or a deciding edge. */
  boolean hasOpening() {
    return this == STARTS_FIRST || this == DECIDES_FIRST;
  }

  boolean neverDecides() {
    return this == UNDECIDED || this == STARTS_FIRST;
  }
}
