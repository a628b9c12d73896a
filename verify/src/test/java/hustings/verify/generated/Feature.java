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
  /** Every case has a small budget of losses, duplicates, crashes, recoveries or changes. */
  FAULTS
}
