package hustings.verify.prove;

import java.util.Arrays;

/** Tarjan's algorithm, run on a local graph's own tables because they are too large to copy. */
final class StrongComponents {
  private static final int OPEN = -1;

  private StrongComponents() {}

  /**
   * A number for each state. Two states have the same one if each can reach the other, and no edge
   * leads to a higher one.
   */
  static int[] of(LocalGraph graph) {
    int count = graph.states().size();
    int[] component = new int[count];
    Arrays.fill(component, OPEN);
    int[] order = new int[count];
    int[] low = new int[count];
    int[] nextInput = new int[count];
    int[] path = new int[count];
    int[] open = new int[count];
    // Every state is reachable from the initial one, which is state 0 and so already on both
    // stacks.
    int pathSize = 1;
    int openSize = 1;
    int visited = 1;
    int closed = 0;
    order[LocalGraph.INITIAL] = low[LocalGraph.INITIAL] = visited;
    while (pathSize > 0) {
      int state = path[pathSize - 1];
      int[] row = graph.row(state);
      if (nextInput[state] < row.length) {
        int edge = row[nextInput[state]++];
        int target = edge == LocalGraph.NO_EDGE ? state : graph.target(state, edge);
        if (order[target] == 0) {
          order[target] = low[target] = ++visited;
          path[pathSize++] = target;
          open[openSize++] = target;
        } else if (component[target] == OPEN) {
          low[state] = Math.min(low[state], order[target]);
        }
        continue;
      }
      pathSize--;
      if (low[state] < order[state]) {
        int parent = path[pathSize - 1];
        low[parent] = Math.min(low[parent], low[state]);
        continue;
      }
      while (component[state] == OPEN) {
        component[open[--openSize]] = closed;
      }
      closed++;
    }
    return component;
  }
}
