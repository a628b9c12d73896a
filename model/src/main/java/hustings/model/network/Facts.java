package hustings.model.network;

import hustings.model.InvalidInputException;
import hustings.model.Knowledge;
import hustings.model.Spec;
import hustings.model.topology.Forest;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What follows from the network and its ids, worked out once and only where it is declared. */
final class Facts {
  private final long[] sortedIds;
  private final int[] nodeAtRank;
  private final List<Long> members;
  private final int diameter;
  private final @Nullable Forest tree;

  Facts(Spec spec, Topology topology, long[] ids) {
    if (ids.length != topology.nodes()) {
      throw new InvalidInputException(
          topology.name()
              + " has "
              + topology.nodes()
              + " nodes, but "
              + ids.length
              + " ids were given");
    }
    sortedIds = ids.clone();
    Arrays.sort(sortedIds);
    if (sortedIds[0] < 0) {
      throw new InvalidInputException("id " + sortedIds[0] + " is negative");
    }
    nodeAtRank = new int[ids.length];
    for (int node = 0; node < ids.length; node++) {
      if (node > 0 && sortedIds[node] == sortedIds[node - 1]) {
        throw new InvalidInputException(
            "duplicate id " + sortedIds[node] + ": ids must be distinct");
      }
      nodeAtRank[Arrays.binarySearch(sortedIds, ids[node])] = node;
    }
    List<Long> boxed = new ArrayList<>();
    if (spec.knows(Knowledge.MEMBERS)) {
      for (long id : sortedIds) {
        boxed.add(id);
      }
    }
    members = List.copyOf(boxed);
    diameter = spec.knows(Knowledge.DIAMETER) ? topology.diameter() : -1;
    tree = spec.knows(Knowledge.TREE) ? topology.components() : null;
  }

  int nodeWithId(long id) {
    int rank = Arrays.binarySearch(sortedIds, id);
    return rank < 0 ? -1 : nodeAtRank[rank];
  }

  List<Long> members() {
    return members;
  }

  int diameter() {
    return diameter;
  }

  Forest tree() {
    return Objects.requireNonNull(tree);
  }
}
