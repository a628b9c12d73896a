package hustings.verify.trace;

import hustings.model.NodeState;
import hustings.model.Nodes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * All that a declared property can see of a network, as a value.
 *
 * @param states by node; empty for one that is not live
 * @param reaches at {@code from * size + to}
 */
public record Situation<S extends NodeState>(
    List<Long> ids, List<Optional<S>> states, BitSet reaches) {
  public static <S extends NodeState> Situation<S> of(Nodes<S> nodes) {
    int size = nodes.size();
    Situation<S> seen = new Situation<>(new ArrayList<>(size), new ArrayList<>(size), new BitSet());
    for (int from = 0; from < size; from++) {
      seen.ids.add(nodes.id(from));
      seen.states.add(nodes.isLive(from) ? Optional.of(nodes.state(from)) : Optional.empty());
      for (int to = 0; to < size; to++) {
        seen.reaches.set(from * size + to, nodes.reaches(from, to));
      }
    }
    return seen;
  }

  /** The ids that a node's links carry messages to. */
  public List<Long> reachedBy(int node) {
    return reaches.get(node * ids.size(), (node + 1) * ids.size()).stream()
        .mapToObj(ids::get)
        .toList();
  }
}
