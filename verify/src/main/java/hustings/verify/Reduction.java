package hustings.verify;

/** A way in which a search leaves out states that cannot change the verdict. */
public enum Reduction {
  /** In the calm, only the events of a few nodes are tried in each state. */
  PERSISTENT_SETS,
  /** A fault is not tried after an event that it could as well have come before. */
  SLEEPING_FAULTS,
  /** A message that its receiver would ignore from now on is delivered at once. */
  IGNORED_MESSAGES,
  /** Where early timeouts pile up copies of a message, one stands for any number. */
  MERGED_COPIES,
  /** Of a lossy storm's states, only those with the most messages are kept. */
  MAXIMAL_SETS,
  /** Of what differs only in how the nodes are numbered, one stands for all. */
  SYMMETRY
}
