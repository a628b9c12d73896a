package hustings.model.topology;

import java.util.Arrays;

/**
 * Bounds on the longest shortest path within any component, without the spare links.
 *
 * <p>A search from one node bounds how far every other is from its furthest, so a few searches
 * often settle it. A network that looks the same from every node needs one from each.
 */
public record Diameter(int atLeast, int atMost) {
  /** Searches each component until its diameter is settled, or from this many nodes. */
  public static Diameter of(Topology topology, long searches) {
    if (topology.isRing() || topology.isComplete()) {
      int exact = topology.isRing() ? topology.nodes() / 2 : Math.min(1, topology.nodes() - 1);
      return new Diameter(exact, exact);
    }
    Search search = new Search(topology);
    int atMost = 0;
    for (int node = 0; node < topology.nodes(); node++) {
      if (search.upper[node] == Integer.MAX_VALUE) {
        atMost = Math.max(atMost, search.component(node, searches));
      }
    }
    return new Diameter(search.longest, atMost);
  }

  public boolean isExact() {
    return atLeast == atMost;
  }

  private static final class Search {
    private final Topology topology;

    /** The node at the far side of each end. A spare link leads back to its own node. */
    private final int[] across;

    /** Bounds on each node's distance to its furthest. */
    private final int[] lower;

    private final int[] upper;
    private final int[] distance;
    private final int[] queue;
    private int longest;

    Search(Topology topology) {
      this.topology = topology;
      across = new int[topology.ends()];
      for (Link link : topology.links()) {
        across[topology.end(link.a(), link.portA())] = link.spare() ? link.a() : link.b();
        across[topology.end(link.b(), link.portB())] = link.spare() ? link.b() : link.a();
      }
      lower = new int[topology.nodes()];
      upper = new int[topology.nodes()];
      distance = new int[topology.nodes()];
      queue = new int[topology.nodes()];
      Arrays.fill(upper, Integer.MAX_VALUE);
      Arrays.fill(distance, -1);
    }

    /** Searches from the outskirts and the centre by turns, and returns an upper bound. */
    int component(int first, long searches) {
      int from = first;
      for (long done = 1; ; done++) {
        int size = spread(from);
        int furthest = distance[queue[size - 1]];
        longest = Math.max(longest, furthest);
        int outer = from;
        int central = -1;
        for (int index = 0; index < size; index++) {
          int node = queue[index];
          lower[node] = Math.max(lower[node], Math.max(distance[node], furthest - distance[node]));
          upper[node] = Math.min(upper[node], furthest + distance[node]);
          distance[node] = -1;
          if (upper[node] >= upper[outer]) {
            outer = node;
          }
          if (lower[node] < upper[node] && (central < 0 || lower[node] < lower[central])) {
            central = node;
          }
        }
        if (upper[outer] <= longest || done >= searches) {
          return Math.max(longest, upper[outer]);
        }
        from = done % 2 == 1 || central < 0 ? outer : central;
      }
    }

    /** Fills the queue breadth first, and returns how many nodes were reached. */
    private int spread(int from) {
      distance[from] = 0;
      queue[0] = from;
      int size = 1;
      for (int head = 0; head < size; head++) {
        int node = queue[head];
        int firstEnd = topology.end(node, 0);
        for (int end = firstEnd; end < firstEnd + topology.ports(node); end++) {
          if (distance[across[end]] < 0) {
            distance[across[end]] = distance[node] + 1;
            queue[size++] = across[end];
          }
        }
      }
      return size;
    }
  }
}
