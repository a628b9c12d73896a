package hustings.model.network;

import hustings.model.Knowledge;
import hustings.model.Node;
import hustings.model.topology.Coordinates;
import hustings.model.topology.Forest;
import hustings.model.topology.Lattice;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The {@link Node} that handlers get. It shows only what the algorithm declares. */
public final class NodeView implements Node, Opaque {
  private final Configuration configuration;
  private final int index;
  private final List<Integer> downPorts;

  NodeView(Configuration configuration, int index, List<Integer> downPorts) {
    this.configuration = configuration;
    this.index = index;
    this.downPorts = List.copyOf(downPorts);
  }

  /** For engines and adapters. An algorithm must not look. */
  public Configuration configuration() {
    return configuration;
  }

  public int index() {
    return index;
  }

  public List<Integer> downPorts() {
    return downPorts;
  }

  NodeView told(Input.Notice notice) {
    List<Integer> down = new ArrayList<>(downPorts);
    down.remove(Integer.valueOf(notice.port()));
    if (!notice.up()) {
      down.add(-Collections.binarySearch(down, notice.port()) - 1, notice.port());
    }
    return new NodeView(configuration, index, down);
  }

  @Override
  public long id() {
    return configuration.id(index);
  }

  @Override
  public int ports() {
    return configuration.topology().ports(index);
  }

  @Override
  public boolean isUp(int port) {
    return downPorts.isEmpty() || Collections.binarySearch(downPorts, port) < 0;
  }

  @Override
  public int size() {
    return declared(Knowledge.SIZE).nodes();
  }

  @Override
  public int diameter() {
    declared(Knowledge.DIAMETER);
    return configuration.facts().diameter();
  }

  @Override
  public long neighbour(int port) {
    requirePort(port);
    return configuration.id(declared(Knowledge.NEIGHBOURS).neighbour(index, port));
  }

  @Override
  public List<Long> members() {
    declared(Knowledge.MEMBERS);
    return configuration.facts().members();
  }

  @Override
  public Lattice lattice() {
    return declared(Knowledge.COORDINATES).lattice().orElseThrow();
  }

  @Override
  public Coordinates coordinates() {
    return declared(Knowledge.COORDINATES).coordinates(index);
  }

  @Override
  public OptionalInt parent() {
    declared(Knowledge.TREE);
    int port = configuration.facts().tree().parentPort(index);
    return port < 0 ? OptionalInt.empty() : OptionalInt.of(port);
  }

  @Override
  public List<Integer> children() {
    Topology topology = declared(Knowledge.TREE);
    Forest tree = configuration.facts().tree();
    List<Integer> children = new ArrayList<>();
    for (int port = 0; port < ports(); port++) {
      if (tree.parentPort(topology.neighbour(index, port)) == topology.farPort(index, port)) {
        children.add(port);
      }
    }
    return children;
  }

  @Override
  public boolean failed() {
    declared(Knowledge.FAILED_LEADER);
    return configuration.isFailed(index);
  }

  @Override
  public long parameter(String name) {
    return configuration.parameter(name);
  }

  void requirePort(int port) {
    if (port < 0 || port >= ports()) {
      throw new IllegalArgumentException("there is no port " + port + "; the node has " + ports());
    }
  }

  private Topology declared(Knowledge item) {
    if (!configuration.spec().knows(item)) {
      throw new IllegalStateException("the spec does not declare Knowledge." + item);
    }
    return configuration.topology();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NodeView view
        && index == view.index
        && downPorts.equals(view.downPorts);
  }

  @Override
  public int hashCode() {
    return 31 * index + downPorts.hashCode();
  }

  @Override
  public String toString() {
    return "Node[" + index + ", down=" + downPorts + "]";
  }
}
