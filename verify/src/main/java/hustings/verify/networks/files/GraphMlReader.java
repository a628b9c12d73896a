package hustings.verify.networks.files;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Reads GraphML with the JDK's XML parser. JGraphT's importers load external entities, and reject
 * real files over the types of attributes that play no part here.
 */
final class GraphMlReader extends DefaultHandler {
  private static final String NO_DOCTYPE = "http://apache.org/xml/features/disallow-doctype-decl";

  /** Where a node's name may be, worst first. NodeLabel is yEd's element. */
  private static final List<String> LABELS = List.of("name", "nodelabel", "label");

  private record Edge(String source, String target, int line) {}

  private final NetworkBuilder draft;
  private final Map<String, String> keyNames = new HashMap<>();
  private final List<Edge> edges = new ArrayList<>();
  private final Deque<String> open = new ArrayDeque<>();
  private final StringBuilder text = new StringBuilder();
  private @Nullable Locator locator;
  private boolean hasGraph;

  /** How many elements were open at the data element that is being read, or 0 outside one. */
  private int dataDepth;

  private String dataName = "";
  private int node = -1;
  private int labelRank;

  private GraphMlReader(NetworkBuilder draft) {
    this.draft = draft;
  }

  static void read(byte[] bytes, NetworkBuilder draft) throws IOException {
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
      factory.setFeature(NO_DOCTYPE, true);
      factory.newSAXParser().parse(new ByteArrayInputStream(bytes), new GraphMlReader(draft));
    } catch (SAXParseException e) {
      String why = String.valueOf(e.getMessage());
      throw draft.problem(
          Math.max(1, e.getLineNumber()),
          why.contains(NO_DOCTYPE)
              ? "a DOCTYPE is not read, since it can load other files; delete it"
              : "not valid XML: " + why);
    } catch (SAXException | ParserConfigurationException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void setDocumentLocator(Locator given) {
    locator = given;
  }

  @Override
  public void startElement(String namespace, String name, String qualified, Attributes attributes) {
    String parent = open.peek();
    open.push(name);
    text.setLength(0);
    if (parent == null && !name.equals("graphml")) {
      throw draft.problem(line(), "not GraphML: the root element is <" + qualified + ">");
    } else if (parent != null && dataDepth == 0) {
      structure(parent, name, attributes);
    }
  }

  private void structure(String parent, String name, Attributes attributes) {
    switch (parent + "/" + name) {
      case "graphml/key" ->
          keyNames.put(required(attributes, "id"), optional(attributes, "attr.name"));
      case "graphml/graph" -> {
        if (hasGraph) {
          throw draft.problem(line(), "a second graph; keep one network in a file");
        }
        hasGraph = true;
      }
      case "graph/node" -> {
        String id = required(attributes, "id");
        if (draft.has(id)) {
          throw draft.problem(line(), "a second node has the id " + NetworkBuilder.quote(id));
        }
        node = draft.node(id, line());
        labelRank = -1;
      }
      case "graph/edge" ->
          edges.add(
              new Edge(required(attributes, "source"), required(attributes, "target"), line()));
      case "node/graph", "edge/graph" ->
          throw draft.problem(line(), "a nested graph is not read; ungroup its nodes");
      case "graph/hyperedge" ->
          throw draft.problem(line(), "a hyperedge is not read; a link has two ends");
      default -> {
        if (List.of("data", "default", "desc").contains(name)) {
          dataDepth = open.size();
          String key = optional(attributes, "key");
          String declared = keyNames.getOrDefault(key, "");
          dataName = declared.isEmpty() ? key : declared;
        } else if (!name.equals("port")) {
          throw draft.problem(line(), "<" + name + "> is not read inside <" + parent + ">");
        }
      }
    }
  }

  @Override
  public void characters(char[] characters, int start, int length) {
    text.append(characters, start, length);
    // yEd puts a label's placement in elements that follow its text.
    if (dataDepth > 0 && "NodeLabel".equals(open.peek())) {
      offerLabel("nodelabel");
    }
  }

  @Override
  public void endElement(String namespace, String name, String qualified) {
    if (open.size() == dataDepth) {
      offerLabel(dataName);
      dataDepth = 0;
    } else if (dataDepth == 0 && name.equals("node")) {
      node = -1;
    }
    open.pop();
    text.setLength(0);
  }

  private void offerLabel(String kind) {
    int rank = LABELS.indexOf(kind.toLowerCase(Locale.ROOT));
    if (node >= 0 && rank >= Math.max(0, labelRank) && !text.toString().isBlank()) {
      labelRank = rank;
      draft.label(node, text.toString(), line());
    }
  }

  /** An edge may come before its nodes. */
  @Override
  public void endDocument() {
    for (Edge edge : edges) {
      draft.link(end(edge.source(), edge.line()), end(edge.target(), edge.line()), edge.line());
    }
  }

  private int end(String id, int line) {
    if (!draft.has(id)) {
      throw draft.problem(
          line, "an edge ends at " + NetworkBuilder.quote(id) + ", which is no node's id");
    }
    return draft.node(id, line);
  }

  private String required(Attributes attributes, String name) {
    String value = optional(attributes, name);
    if (value.isEmpty()) {
      throw draft.problem(line(), "<" + open.peek() + "> has no " + name);
    }
    return value;
  }

  private static String optional(Attributes attributes, String name) {
    return Objects.requireNonNullElse(attributes.getValue(name), "").strip();
  }

  private int line() {
    return Objects.requireNonNull(locator).getLineNumber();
  }
}
