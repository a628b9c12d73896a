package hustings.model.network;

import hustings.model.NodeState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An algorithm whose leaders may be read from what its nodes print. Those need not be the network's
 * ids, and not every node prints one, so it then has its own rules for validity and completion.
 */
public interface PrintedLeaders {
  /** What finds a leader in a line, or null if the usual rules apply. */
  @Nullable String leaderPattern();

  /** What is wrong with the nodes' states, once the network is quiet. */
  @Nullable Violation ending(List<NodeState> states);
}
