package hustings.cli.networks;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.report.Table;
import hustings.model.topology.Diameter;
import hustings.model.topology.Link;
import hustings.model.topology.Topology;
import hustings.verify.json.Json;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The facts about one network.
 *
 * @param degree the most ports at one node
 */
record NetworkSummary(Topology network, int components, int degree, Diameter diameter) {
  static NetworkSummary of(Topology network, long searches) {
    return new NetworkSummary(
        network,
        network.components().count(),
        IntStream.range(0, network.nodes()).map(network::ports).max().orElseThrow(),
        Diameter.of(network, searches));
  }

  static String table(List<NetworkSummary> surveys) {
    Table table = new Table("topology", "nodes", "links", "diameter", "components", "degree");
    for (NetworkSummary survey : surveys) {
      Topology network = survey.network();
      Diameter diameter = survey.diameter();
      table.add(
          network.name(),
          network.nodes(),
          network.links().size(),
          diameter.atLeast() + (diameter.isExact() ? "" : " to " + diameter.atMost()),
          survey.components(),
          survey.degree());
    }
    return table.text();
  }

  /** Every node and link, with the index that options take. */
  String listing() {
    Table nodes = new Table("node", "name", "degree");
    for (int node = 0; node < network.nodes(); node++) {
      nodes.add(node, network.nodeName(node), network.ports(node));
    }
    Table links = new Table("link", "from", "port", "to", "port");
    for (int index = 0; index < network.links().size(); index++) {
      Link link = network.links().get(index);
      links.add(
          index,
          network.nodeName(link.a()),
          link.portA(),
          network.nodeName(link.b()),
          link.portB());
    }
    return nodes.text() + "\n\n" + links.text();
  }

  ObjectNode json(boolean listing) {
    ObjectNode json = Json.object().put("topology", network.name());
    json.put("nodes", network.nodes()).put("links", network.links().size());
    if (diameter.isExact()) {
      json.put("diameter", diameter.atLeast());
    } else {
      json.putNull("diameter");
      json.put("diameterAtLeast", diameter.atLeast()).put("diameterAtMost", diameter.atMost());
    }
    json.put("components", components).put("degree", degree).put("ring", network.isRing());
    if (listing) {
      ArrayNode names = json.putArray("nodeNames");
      IntStream.range(0, network.nodes()).mapToObj(network::nodeName).forEach(names::add);
      ArrayNode ends = json.putArray("linkEnds");
      for (Link link : network.links()) {
        ObjectNode entry = ends.addObject().put("from", link.a()).put("fromPort", link.portA());
        entry.put("to", link.b()).put("toPort", link.portB());
      }
    }
    return json;
  }
}
