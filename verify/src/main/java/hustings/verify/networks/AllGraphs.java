package hustings.verify.networks;

import hustings.model.InvalidInputException;
import hustings.model.topology.Topology;
import hustings.model.topology.TopologyBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Every labelled simple graph, connected or not. Each way to place the ids on a graph is another of
 * these graphs, so one id order covers them all.
 */
public final class AllGraphs {
  /** There are 32,768 graphs of this size, and over two million of the next. */
  public static final int MAX_NODES = 6;

  private AllGraphs() {}

  /** The graphs of 1 to this many nodes, smallest first. */
  public static List<Topology> upTo(int nodes) {
    return between(1, nodes);
  }

  /** The graphs whose node count is in a range, both ends included. */
  public static List<Topology> between(int fewest, int most) {
    if (fewest < 1 || most < 1 || most > MAX_NODES) {
      throw new InvalidInputException("all-graphs takes 1 to " + MAX_NODES + " nodes");
    }
    List<Topology> graphs = new ArrayList<>();
    for (int nodes = fewest; nodes <= most; nodes++) {
      for (int chosen = 0; chosen < 1 << (nodes * (nodes - 1) / 2); chosen++) {
        graphs.add(of(nodes, pairs(nodes, chosen)));
      }
    }
    return graphs;
  }

  /** One graph, named by the spec that gives it again, such as {@code graph:3:0-1,1-2}. */
  public static Topology of(int nodes, List<int[]> pairs) {
    TopologyBuilder builder = new TopologyBuilder(nodes);
    StringJoiner links = new StringJoiner(",", ":", "").setEmptyValue("");
    for (int[] pair : pairs) {
      int last = Math.max(pair[0], pair[1]);
      if (last >= nodes) {
        throw new InvalidInputException(
            "there is no node " + last + ": the graph has " + nodes + ", numbered from 0");
      }
      builder.link(pair[0], pair[1]);
      links.add(pair[0] + "-" + pair[1]);
    }
    return builder.build("graph:" + nodes + links);
  }

  private static List<int[]> pairs(int nodes, int chosen) {
    List<int[]> pairs = new ArrayList<>();
    int bit = 1;
    for (int a = 0; a < nodes; a++) {
      for (int b = a + 1; b < nodes; b++) {
        if ((chosen & bit) != 0) {
          pairs.add(new int[] {a, b});
        }
        bit <<= 1;
      }
    }
    return pairs;
  }
}
