package hustings.verify.generated;

/** What generated cases may have, beyond starts and messages on a reliable network. */
public enum Feature {
  /** Every network is a one-way ring. */
  ONE_WAY_RING,
  /** Handlers set and cancel timers, and some cases have early timeouts. */
  TIMERS,
  /** Handlers act on link notices. */
  LINK_NOTICES,
  /** Leadership is eventual. */
  EVENTUAL,
  /** Every node starts in its own time, and in some cases it takes no message until then. */
  STARTS_ALL,
  /** Only the winner need know, and in most cases it tells nobody. */
  UNANNOUNCED,
  /** Nodes begin by believing in a leader, who may be wrong. */
  OLD_LEADER,
  /** Every case has a small budget of losses, duplicates, crashes, recoveries or changes. */
  FAULTS
}
