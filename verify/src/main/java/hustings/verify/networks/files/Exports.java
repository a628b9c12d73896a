package hustings.verify.networks.files;

import hustings.model.InvalidInputException;
import hustings.model.topology.Link;
import hustings.model.topology.Topology;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/**
 * Writes a network so that it reads back the same. Every link is written from its lower end, since
 * two that ran opposite ways would be read as one.
 */
public final class Exports {
  private static final Pattern FORMULA = Pattern.compile("^(?!-?\\d+$)(?='*[=+\\-@])");
  private static final Pattern NUMBER = Pattern.compile("-?\\d+");

  private static final Pattern NOT_IN_GML = Pattern.compile("[\"&\\P{ASCII}]");

  private Exports() {}

  public static String text(Topology network, Format format) {
    return switch (format) {
      case GRAPHML -> graphMl(network);
      case GML -> gml(network);
      case DOT -> dot(network);
      case EDGES -> edgeList(network);
    };
  }

  private static String graphMl(Topology network) {
    StringBuilder text =
        new StringBuilder(
            """
            <?xml version="1.0" encoding="UTF-8"?>
            <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
              <key id="label" for="node" attr.name="label" attr.type="string"/>
              <graph edgedefault="undirected">
            """);
    for (int node = 0; node < network.nodes(); node++) {
      String label = StringEscapeUtils.escapeXml10(network.nodeName(node));
      text.append(
          "    <node id=\"" + node + "\"><data key=\"label\">" + label + "</data></node>\n");
    }
    for (Link link : network.links()) {
      text.append("    <edge source=\"" + low(link) + "\" target=\"" + high(link) + "\"/>\n");
    }
    return text.append("  </graph>\n</graphml>\n").toString();
  }

  /** GML is ASCII, and its strings have no escapes but entities. */
  private static String gml(Topology network) {
    long pairs =
        network.links().stream().map(link -> List.of(low(link), high(link))).distinct().count();
    StringBuilder text =
        new StringBuilder(
            pairs < network.links().size() ? "graph [\n  multigraph 1\n" : "graph [\n");
    for (int node = 0; node < network.nodes(); node++) {
      String label =
          NOT_IN_GML
              .matcher(network.nodeName(node))
              .replaceAll(c -> "&#" + c.group().codePointAt(0) + ";");
      text.append("  node [ id " + node + " label \"" + label + "\" ]\n");
    }
    for (Link link : network.links()) {
      text.append("  edge [ source " + low(link) + " target " + high(link) + " ]\n");
    }
    return text.append("]\n").toString();
  }

  /** Names go in labels, because a DOT id cannot end in a backslash. */
  private static String dot(Topology network) {
    StringBuilder text = new StringBuilder("graph {\n");
    for (int node = 0; node < network.nodes(); node++) {
      String label =
          network.nodeName(node).replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
      text.append("  " + node + " [label=\"" + label + "\"];\n");
    }
    for (Link link : network.links()) {
      text.append("  " + low(link) + " -- " + high(link) + ";\n");
    }
    return text.append("}\n").toString();
  }

  private static String edgeList(Topology network) {
    String[] cells = new String[network.nodes()];
    for (int node = 0; node < cells.length; node++) {
      String name = network.nodeName(node);
      if (network.ports(node) == 0) {
        throw new InvalidInputException(
            "node "
                + NetworkBuilder.quote(name)
                + " has no link, so an edge list would lose it; export GraphML or DOT");
      }
      String guarded = FORMULA.matcher(name).replaceFirst("'");
      cells[node] =
          NUMBER.matcher(name).matches() ? name : '"' + guarded.replace("\"", "\"\"") + '"';
    }
    StringBuilder text = new StringBuilder("source,target\n");
    for (Link link : network.links()) {
      text.append(cells[low(link)] + "," + cells[high(link)] + "\n");
    }
    if (!network.givenNames().isEmpty()) {
      requireReadable(text.toString());
    }
    return text.toString();
  }

  /** The other formats allow names that an edge list's reader takes for slips. */
  private static void requireReadable(String edgeList) {
    try {
      EdgeListReader.read(edgeList, new NetworkBuilder("the edge list"));
    } catch (InvalidInputException e) {
      throw new InvalidInputException(
          "these names would not read back, so export GraphML or DOT (" + e.getMessage() + ")", e);
    }
  }

  private static int low(Link link) {
    return Math.min(link.a(), link.b());
  }

  private static int high(Link link) {
    return Math.max(link.a(), link.b());
  }
}
