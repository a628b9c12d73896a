package hustings.verify.networks.files;

import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.util.ArrayDeque;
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

  private final NetworkBuilder draft;
  private final Map<String, String> keyNames = new HashMap<>();

  private final Deque<String> open = new ArrayDeque<>();
  private final StringBuilder text = new StringBuilder();
  private @Nullable Locator locator;
  private boolean hasGraph;

  /** How many elements were open at the data element that is being read, or 0 outside one. */
  private int dataDepth;

  private String dataName = "";

  /** Whether that data is the node's own, and not its port's. */
  private boolean namesNode;

  private int node;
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
      throw draft.problem(Math.max(1, e.getLineNumber()), words(e));
    } catch (UnsupportedEncodingException e) {
      throw draft.problem(1, "the encoding " + e.getMessage() + " is not known; save it as UTF-8");
    } catch (SAXException | ParserConfigurationException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static String words(SAXParseException e) {
    String why = String.valueOf(e.getMessage());
    if (why.contains(NO_DOCTYPE)) {
      return "a DOCTYPE is not read, since it can load other files; delete it";
    } else if (e.getException() instanceof CharConversionException) {
      return "it is not in the encoding that it declares; save it as UTF-8";
    }
    return "not valid XML: "
        + why.replaceFirst(
                "XML document structures must .*|Premature end .*", "the file ends too early")
            .replaceFirst("Content is not allowed in prolog.*", "text comes before the first tag")
            .replaceFirst(
                ".*(in trailing section|following the root element).*", "more follows the last tag")
            .replaceFirst(
                "The processing instruction target matching.*",
                "<?xml must be the very start of the file")
            .replaceFirst("^JAXP\\d+: (.*?) set by .*", "$1");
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
        node = draft.declare(required(attributes, "id"), line());
        labelRank = -1;
      }
      case "graph/edge" ->
          draft.linkDeclared(
              required(attributes, "source"), required(attributes, "target"), line());
      case "node/graph", "edge/graph" ->
          throw draft.problem(line(), "a nested graph is not read; ungroup its nodes");
      case "graph/hyperedge" ->
          throw draft.problem(line(), "a hyperedge is not read; a link has two ends");
      default -> {
        if (List.of("data", "default", "desc").contains(name)) {
          dataDepth = open.size();
          namesNode = parent.equals("node");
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
    }
    open.pop();
    text.setLength(0);
  }

  private void offerLabel(String kind) {
    int rank = LABELS.indexOf(kind.toLowerCase(Locale.ROOT));
    if (namesNode && rank >= Math.max(0, labelRank) && !text.toString().isBlank()) {
      labelRank = rank;
      draft.label(node, text.toString(), line());
    }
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
