package hustings.model.topology;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Layers of hexagons, after Al-Refai and Alraba'nah, <i>A Ring Based Leader Election Algorithm for
 * Hive Networks</i>. A node's ports are its links that exist, in order of link number.
 */
public record Lattice(Shape shape, int size) {
  /** How the layers are stacked and joined. */
  public enum Shape {
    /** One layer. */
    HONEYCOMB("honeycomb", 3),
    /** 2t-1 layers, with at most one vertical link a node. */
    HIVE("hive", 4),
    /** 2t-1 layers, with every vertical link. */
    HONEYCOMB_3D("honeycomb-3d", 5);

    private final String family;
    private final int links;

    Shape(String family, int links) {
      this.family = family;
      this.links = links;
    }

    public String family() {
      return family;
    }
  }

  /** The highest link number. */
  public int links() {
    return shape.links;
  }

  /** Layers run from minus this to this. */
  public int topLayer() {
    return shape == Shape.HONEYCOMB ? 0 : size - 1;
  }

  public boolean contains(Coordinates at) {
    int sum = at.x() + at.y() + at.z();
    return (sum == 1 || sum == 2)
        && inRange(at.x())
        && inRange(at.y())
        && inRange(at.z())
        && Math.abs(at.v()) <= topLayer();
  }

  private boolean inRange(int value) {
    return 1 - size <= value && value <= size;
  }

  public boolean hasLink(Coordinates at, int link) {
    return link <= links() && contains(at.across(link));
  }

  /** The port of a link that exists. */
  public int port(Coordinates at, int link) {
    if (!hasLink(at, link)) {
      throw new IllegalArgumentException(at + " has no link " + link);
    }
    int port = 0;
    for (int lower = 1; lower < link; lower++) {
      port += hasLink(at, lower) ? 1 : 0;
    }
    return port;
  }

  /** The link number of a port. */
  public int link(Coordinates at, int port) {
    int passed = 0;
    for (int link = 1; link <= links(); link++) {
      if (hasLink(at, link) && passed++ == port) {
        return link;
      }
    }
    throw new IllegalArgumentException(at + " has no port " + port);
  }

  /** Every node, in node order: by v, then x, y and z. */
  public List<Coordinates> nodes() {
    List<Coordinates> nodes = new ArrayList<>();
    for (int v = -topLayer(); v <= topLayer(); v++) {
      for (int x = 1 - size; x <= size; x++) {
        for (int y = 1 - size; y <= size; y++) {
          for (int sum = 1; sum <= 2; sum++) {
            if (inRange(sum - x - y)) {
              nodes.add(new Coordinates(x, y, sum - x - y, v));
            }
          }
        }
      }
    }
    return nodes;
  }

  Topology topology() {
    List<Coordinates> nodes = nodes();
    Map<Coordinates, Integer> indexes = new HashMap<>();
    for (Coordinates at : nodes) {
      indexes.put(at, indexes.size());
    }
    List<Link> links = new ArrayList<>();
    for (int node = 0; node < nodes.size(); node++) {
      Coordinates at = nodes.get(node);
      for (int link = 1; link <= links(); link++) {
        if (hasLink(at, link)) {
          Coordinates far = at.across(link);
          int other = Objects.requireNonNull(indexes.get(far));
          if (node < other) {
            links.add(new Link(node, port(at, link), other, port(far, link), false));
          }
        }
      }
    }
    return new Topology(shape.family + ":" + size, nodes.size(), links, List.of(), this, nodes);
  }
}
