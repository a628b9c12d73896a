package hustings.model.topology;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** A breadth-first spanning tree of each connected component, rooted at its lowest node. */
public final class Forest {
  private final int[] root;
  private final int[] parentPort;
  private int count;

  /** Spans a network using only the links, by index, that pass the test. */
  public Forest(Topology topology, IntPredicate usable) {

    int nodes = topology.nodes();
    root = new int[nodes];
    parentPort = new int[nodes];
    Arrays.fill(root, -1);
    int[] queue = new int[nodes];
    int head = 0;
    int tail = 0;
    for (int top = 0; top < nodes; top++) {
      if (root[top] >= 0) {
        continue;
      }
      count++;
      root[top] = top;
      parentPort[top] = -1;
      queue[tail++] = top;
      while (head < tail) {
        int node = queue[head++];
        for (int port = 0; port < topology.ports(node); port++) {
          int next = topology.neighbour(node, port);
          if (root[next] < 0 && usable.test(topology.linkIndex(node, port))) {
            root[next] = top;
            parentPort[next] = topology.farPort(node, port);
            queue[tail++] = next;
          }
        }
      }
    }
  }

  /** The number of components. */
  public int count() {
    return count;
  }

  /** The root of a node's tree, which also stands for its component. */
  public int root(int node) {
    return root[node];
  }

  /** The port that leads towards the root, or -1 at a root. */
  public int parentPort(int node) {
    return parentPort[node];
  }
}
