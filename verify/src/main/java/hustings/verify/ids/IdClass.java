package hustings.verify.ids;

import java.util.Locale;

/** An abstract id: it stands for any id of its class. In one call, no id is in two classes. */
public enum IdClass {
  WINNER(0),
  /** Any id that the winner's beats. */
  LOSER(-1),
  /** An id of any rank that cannot win, such as a failed leader's. */
  ANY(0),
  /** On a ring that is cut at the winner, the id of the node that holds it. */
  OWN(-1),
  /** That of a node between the winner and here. */
  UPSTREAM(-1),
  /** That of a node between here and the winner. */
  DOWNSTREAM(-1),
  /** These three would beat the winner's, but their nodes never start. */
  HIGH_OWN(1),
  HIGH_UPSTREAM(1),
  HIGH_DOWNSTREAM(1);

  private final int rank;

  IdClass(int rank) {
    this.rank = rank;
  }

  /** Whether an id of this class can lose to one of another (-1), equal it (0) or beat it (1). */
  boolean allows(IdClass other, int outcome) {
    if (this == other) {
      return outcome == 0 || (this != WINNER && this != OWN && this != HIGH_OWN);
    }
    boolean free = this == ANY || other == ANY || rank == other.rank;
    return free ? outcome != 0 : outcome == Integer.signum(rank - other.rank);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
