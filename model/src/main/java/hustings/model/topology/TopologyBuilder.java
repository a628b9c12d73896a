package hustings.model.topology;

import java.util.ArrayList;
import java.util.List;

/** Collects links, giving each the next free port at both its ends. */
public final class TopologyBuilder {
  private final int[] used;
  private final List<Link> links = new ArrayList<>();

  public TopologyBuilder(int nodes) {
    Topology.requireWithinLimits(nodes, 0);
    used = new int[nodes];
  }

  public TopologyBuilder link(int a, int b) {
    Topology.requireWithinLimits(used.length, links.size() + 1L);
    links.add(new Link(a, used[a]++, b, used[b]++, false));
    return this;
  }

  /** Builds the network with its nodes named by index. */
  public Topology build(String name) {
    return build(name, List.of());
  }

  public Topology build(String name, List<String> nodeNames) {
    return new Topology(name, used.length, links, nodeNames);
  }
}
