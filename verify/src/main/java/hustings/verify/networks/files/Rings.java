package hustings.verify.networks.files;

import hustings.model.topology.Link;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns a network that is one cycle, in any order, into a ring that ring algorithms accept. */
final class Rings {
  private Rings() {}

  /** The ring leaves the first node by the first link that is listed from it, if there is one. */
  static Optional<Topology> straighten(Topology network) {
    if (network.ports(0) != 2) {
      return Optional.empty();
    }
    Link second = network.link(0, 1);
    int port = network.link(0, 0).a() != 0 && second.a() == 0 ? 1 : 0;
    int node = 0;
    List<String> names = new ArrayList<>();
    do {
      names.add(network.nodeName(node));
      int arrival = network.farPort(node, port);
      node = network.neighbour(node, port);
      port = 1 - arrival;
    } while (node != 0 && network.ports(node) == 2);
    int nodes = network.nodes();
    return node == 0 && names.size() == nodes
        ? Optional.of(new Topology(network.name(), nodes, Topologies.ring(nodes).links(), names))
        : Optional.empty();
  }
}
