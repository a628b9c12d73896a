package hustings.model.topology;

import hustings.model.Node;
import java.util.ArrayList;
import java.util.List;

/** The regular families of networks. */
public final class Topologies {
  private Topologies() {}

  /** A ring of two has two links, and a ring of one has a loop. */
  public static Topology ring(int nodes) {
    Topology.requireWithinLimits(nodes, nodes);
    List<Link> links = new ArrayList<>();
    for (int node = 0; node < nodes; node++) {
      links.add(new Link(node, Node.SUCCESSOR, (node + 1) % nodes, Node.PREDECESSOR, false));
    }
    return new Topology("ring:" + nodes, nodes, links, List.of());
  }

  public static Topology path(int nodes) {
    TopologyBuilder builder = new TopologyBuilder(nodes);
    for (int node = 1; node < nodes; node++) {
      builder.link(node - 1, node);
    }
    return builder.build("path:" + nodes);
  }

  public static Topology complete(int nodes) {
    Topology.requireWithinLimits(nodes, (long) nodes * (nodes - 1) / 2);
    TopologyBuilder builder = new TopologyBuilder(nodes);
    for (int a = 0; a < nodes; a++) {
      for (int b = a + 1; b < nodes; b++) {
        builder.link(a, b);
      }
    }
    return builder.build("complete:" + nodes);
  }

  public static Topology hive(int size) {
    return lattice(Lattice.Shape.HIVE, size);
  }

  public static Topology honeycomb(int size) {
    return lattice(Lattice.Shape.HONEYCOMB, size);
  }

  public static Topology lattice(Lattice.Shape shape, int size) {
    Lattice lattice = new Lattice(shape, size);
    double nodes = size < 1 ? 0 : 6.0 * size * size * (2.0 * lattice.topLayer() + 1);
    Topology.requireWithinLimits((long) nodes, 0);
    return lattice.topology();
  }
}
