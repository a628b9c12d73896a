package hustings.model;

/** What may go wrong in a network. An algorithm declares those that it survives. */
public enum Fault {
  /** Messages on one link overtake each other. */
  REORDERING,
  LOSS,
  DUPLICATE,
  /** A node stops. Its last messages still arrive, and then its neighbours are told. */
  CRASH,
  /** A crashed node restarts with no memory. */
  RECOVERY,
  /** A link fails or forms, or a node leaves or joins. */
  CHANGE,
  /** One link is down, or one node has crashed, before the election begins. */
  PRIOR_DAMAGE
}
