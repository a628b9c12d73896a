package hustings.model.topology;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The regular families of networks. */
public final class Topologies {
  private Topologies() {}

  /** A ring of two has two links, and a ring of one has a loop. */
  public static Topology ring(int nodes) {
    Topology.requireWithinLimits(nodes, nodes);
    List<Link> links = new ArrayList<>();
    for (int node = 0; node < nodes; node++) {
      // From the port Node.SUCCESSOR to the port Node.PREDECESSOR.
      links.add(new Link(node, 1, (node + 1) % nodes, 0, false));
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

  /** A binary tree filled level by level, as in a heap: node i hangs from node (i-1)/2. */
  public static Topology tree(int nodes) {
    TopologyBuilder builder = new TopologyBuilder(nodes);
    for (int node = 1; node < nodes; node++) {
      builder.link((node - 1) / 2, node);
    }
    return builder.build("tree:" + nodes);
  }

  /** Nodes are numbered row by row. */
  public static Topology grid(int width, int height) {
    Topology.requireWithinLimits(width < 1 ? 0 : (long) width * height, 0);
    TopologyBuilder builder = new TopologyBuilder(width * height);
    for (int node = 0; node < width * height; node++) {
      if (node % width + 1 < width) {
        builder.link(node, node + 1);
      }
      if (node / width + 1 < height) {
        builder.link(node, node + width);
      }
    }
    return builder.build("grid:" + width + "x" + height);
  }

  /** Port d of each node leads to the node whose index differs in bit d. */
  public static Topology hypercube(int dimensions) {
    double nodes = Math.pow(2, dimensions);
    Topology.requireWithinLimits((long) nodes, (long) (nodes * dimensions / 2));
    TopologyBuilder builder = new TopologyBuilder((int) nodes);
    for (int bit = 1; bit < nodes; bit *= 2) {
      for (int node = 0; node < nodes; node++) {
        if ((node & bit) == 0) {
          builder.link(node, node | bit);
        }
      }
    }
    return builder.build("hypercube:" + dimensions);
  }

  /**
   * A honeycomb whose opposite borders are joined, so that every node has three links. Its nodes
   * are in the honeycomb's order, but it is no {@link Lattice}.
   */
  public static Topology honeycombTorus(int size) {
    Topology.requireWithinLimits(size < 1 ? 0 : (long) (6.0 * size * size), 0);
    List<Coordinates> nodes = new Lattice(Lattice.Shape.HONEYCOMB, size).nodes();
    Map<Coordinates, Integer> indexes = new HashMap<>();
    for (Coordinates at : nodes) {
      indexes.put(at, indexes.size());
    }
    TopologyBuilder builder = new TopologyBuilder(nodes.size());
    for (int link = 1; link <= 3; link++) {
      for (int node = 0; node < nodes.size(); node++) {
        Coordinates at = nodes.get(node);
        if (at.x() + at.y() + at.z() == 1) {
          builder.link(node, Objects.requireNonNull(indexes.get(wrap(at.across(link), size))));
        }
      }
    }
    return builder.build("honeycomb-torus:" + size);
  }

  /** Brings a place that is one step past a border back in at the opposite one. */
  private static Coordinates wrap(Coordinates at, int size) {
    if (Math.max(at.x(), Math.max(at.y(), at.z())) <= size) {
      return at;
    }
    return new Coordinates(wrap(at.x(), size), wrap(at.y(), size), wrap(at.z(), size), 0);
  }

  private static int wrap(int value, int size) {
    return value > size ? value - 2 * size : value + size;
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
