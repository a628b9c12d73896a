package hustings.model;

import java.util.ArrayList;
import java.util.List;

/**
 * What a {@link Requirement} sees: every node, by its index from 0.
 *
 * @param <S> a node's state
 */
public interface Nodes<S extends NodeState> {
  int size();

  long id(int node);

  boolean isLive(int node);

  /** The state of a live node. */
  S state(int node);

  /** Whether a link between them carries messages from the first to the second. */
  boolean reaches(int from, int to);

  /** The value of a parameter that the spec declares. */
  long parameter(String name);

  /** The states of the live nodes, in node order. */
  default List<S> states() {
    List<S> states = new ArrayList<>();
    for (int node = 0; node < size(); node++) {
      if (isLive(node)) {
        states.add(state(node));
      }
    }
    return states;
  }
}
