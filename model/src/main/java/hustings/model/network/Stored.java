package hustings.model.network;

import hustings.model.NodeState;
import java.util.OptionalLong;

/**
 * Stands for the state of a crashed node that has something on disk: the state in which it will
 * restart.
 */
public record Stored(NodeState state) implements NodeState {
  @Override
  public OptionalLong leader() {
    return OptionalLong.empty();
  }
}
