package hustings.model;

import java.util.OptionalLong;

/** A node's state, of which the properties see only this opinion. */
public interface NodeState {
  /** The id of the leader that the node knows, if any. */
  OptionalLong leader();

  /** Whether the node is still standing in an election that it has not seen end. */
  default boolean candidate() {
    return false;
  }

  /** The term that the node is in, where leadership is for a term. */
  default long term() {
    return 0;
  }
}
