package hustings.model.topology;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An immutable network. Nodes are numbered from 0, and links are addressed by port, so parallel
 * links, loops and several components are all normal.
 *
 * <p>An <i>end</i> is one port of one node, numbered across the whole network.
 */
public final class Topology {
  public static final int MAX_NODES = 2_000_000;
  public static final int MAX_LINKS = 5_000_000;

  private final String name;
  private final List<Link> links;
  private final List<String> nodeNames;
  private final @Nullable Lattice lattice;
  private final List<Coordinates> coordinates;
  private final int[] firstEnd;
  private final int[] linkAtEnd;

  /**
   * Makes a network from links whose ports are given. {@link TopologyBuilder} numbers them for you.
   *
   * @param nodeNames one a node, or empty to name nodes by index
   */
  public Topology(String name, int nodes, List<Link> links, List<String> nodeNames) {
    this(name, nodes, links, nodeNames, null, List.of());
  }

  Topology(
      String name,
      int nodes,
      List<Link> links,
      List<String> nodeNames,
      @Nullable Lattice lattice,
      List<Coordinates> coordinates) {
    requireWithinLimits(nodes, links.size());
    if (!nodeNames.isEmpty() && nodeNames.size() != nodes) {
      throw new InvalidTopologyException(
          name + " has " + nodes + " nodes but " + nodeNames.size() + " names");
    }
    this.name = name;
    this.links = List.copyOf(links);
    this.nodeNames = List.copyOf(nodeNames);
    this.lattice = lattice;
    this.coordinates = coordinates;
    firstEnd = new int[nodes + 1];
    for (Link link : links) {
      if (Math.min(link.a(), link.b()) < 0 || Math.max(link.a(), link.b()) >= nodes) {
        throw new InvalidTopologyException(name + " has a link to a node that does not exist");
      }
      firstEnd[link.a() + 1]++;
      firstEnd[link.b() + 1]++;
    }
    for (int node = 0; node < nodes; node++) {
      firstEnd[node + 1] += firstEnd[node];
    }
    linkAtEnd = new int[2 * links.size()];
    Arrays.fill(linkAtEnd, -1);
    for (int index = 0; index < links.size(); index++) {
      Link link = links.get(index);
      attach(link.a(), link.portA(), index);
      attach(link.b(), link.portB(), index);
    }
  }

  private void attach(int node, int port, int link) {
    if (port < 0 || port >= ports(node) || linkAtEnd[end(node, port)] >= 0) {
      throw new InvalidTopologyException(
          name + ": the ports of node " + node + " must run from 0, each used once");
    }
    linkAtEnd[end(node, port)] = link;
  }

  /** Refuses a network that is empty or too large, before any work goes into building it. */
  public static void requireWithinLimits(long nodes, long links) {
    if (nodes < 1) {
      throw new InvalidTopologyException("a network needs at least one node");
    }
    if (nodes > MAX_NODES || links > MAX_LINKS) {
      throw new InvalidTopologyException(
          "the network is too large: the limit is "
              + MAX_NODES
              + " nodes and "
              + MAX_LINKS
              + " links");
    }
  }

  /** What the user calls it, such as {@code ring:5} or a file name. */
  public String name() {
    return name;
  }

  public int nodes() {
    return firstEnd.length - 1;
  }

  /** Every link, the spare ones included. */
  public List<Link> links() {
    return links;
  }

  public int ports(int node) {
    return firstEnd[node + 1] - firstEnd[node];
  }

  public int ends() {
    return linkAtEnd.length;
  }

  public int end(int node, int port) {
    return firstEnd[node] + port;
  }

  /** The index in {@link #links()} of the link on a port. */
  public int linkIndex(int node, int port) {
    return linkAtEnd[end(node, port)];
  }

  public Link link(int node, int port) {
    return links.get(linkIndex(node, port));
  }

  public int neighbour(int node, int port) {
    return link(node, port).other(node);
  }

  /** The port at which a message sent on this one arrives. */
  public int farPort(int node, int port) {
    Link link = link(node, port);
    return link.a() == node && link.portA() == port ? link.portB() : link.portA();
  }

  /** The first port of a node that leads to another, or -1. */
  public int portTo(int node, int other) {
    for (int port = 0; port < ports(node); port++) {
      if (neighbour(node, port) == other) {
        return port;
      }
    }
    return -1;
  }

  /** The node's name from a file, or else its coordinates, or else its index. */
  public String nodeName(int node) {
    if (!nodeNames.isEmpty()) {
      return nodeNames.get(node);
    }
    return lattice == null ? Integer.toString(node) : coordinates.get(node).toString();
  }

  /** The names that were given, or none. */
  public List<String> givenNames() {
    return nodeNames;
  }

  public Optional<Lattice> lattice() {
    return Optional.ofNullable(lattice);
  }

  /** Where a node is in the {@link #lattice()}. */
  public Coordinates coordinates(int node) {
    return coordinates.get(node);
  }

  /**
   * Whether this is one cycle in node order, with port 1 of each node facing port 0 of the next.
   */
  public boolean isRing() {
    for (int node = 0; node < nodes(); node++) {
      if (ports(node) != 2
          || link(node, 1).spare()
          || neighbour(node, 1) != (node + 1) % nodes()
          || farPort(node, 1) != 0) {
        return false;
      }
    }
    return true;
  }

  /** Whether every two nodes share exactly one link, and there are no others. */
  public boolean isComplete() {
    int[] seenFrom = new int[nodes()];
    for (int node = 0; node < nodes(); node++) {
      if (ports(node) != nodes() - 1) {
        return false;
      }
      seenFrom[node] = node + 1;
      for (int port = 0; port < ports(node); port++) {
        int other = neighbour(node, port);
        if (seenFrom[other] == node + 1 || link(node, port).spare()) {
          return false;
        }
        seenFrom[other] = node + 1;
      }
    }
    return true;
  }

  /** The components as first laid out, that is without the spare links. */
  public Forest components() {
    return new Forest(this, link -> !links.get(link).spare());
  }

  /** The longest shortest path within any component. */
  public int diameter() {
    return Diameter.of(this, Long.MAX_VALUE).atLeast();
  }

  /** This network with a spare link, on new ports, between each given pair of nodes. */
  public Topology withSpareLinks(List<int[]> pairs) {
    int[] used = new int[nodes()];
    for (int node = 0; node < nodes(); node++) {
      used[node] = ports(node);
    }
    List<Link> all = new ArrayList<>(links);
    for (int[] pair : pairs) {
      all.add(new Link(pair[0], used[pair[0]]++, pair[1], used[pair[1]]++, true));
    }
    return new Topology(name, nodes(), all, nodeNames, lattice, coordinates);
  }

  /** This network with a spare link between every two nodes that have none. */
  public Topology withAllSpareLinks() {
    requireWithinLimits(nodes(), (long) nodes() * (nodes() - 1) / 2);
    List<int[]> pairs = new ArrayList<>();
    for (int node = 0; node < nodes(); node++) {
      boolean[] linked = new boolean[nodes()];
      for (int port = 0; port < ports(node); port++) {
        linked[neighbour(node, port)] = true;
      }
      for (int other = node + 1; other < nodes(); other++) {
        if (!linked[other]) {
          pairs.add(new int[] {node, other});
        }
      }
    }
    return withSpareLinks(pairs);
  }

  @Override
  public String toString() {
    return name;
  }
}
