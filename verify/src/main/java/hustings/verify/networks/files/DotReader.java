package hustings.verify.networks.files;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads DOT by Graphviz's grammar. JGraphT's importer has no lists of nodes, drops the link to b
 * from {@code b; a -- {b c}}, and rejects names outside Latin-1.
 */
final class DotReader {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<skip>[\\s\\h]++|(?://|#)[^\\n]*+|/\\*.*?\\*/)"
              + "|\"(?<quoted>(?:[^\"\\\\]++|\\\\.)*+)\""
              + "|--|->|[{}\\[\\];,=:+<]|(?i:strict|(?:di|sub)?graph|node|edge)(?![\\w\\P{ASCII}&&\\H])"
              + "|(?<plain>[\\w.\\P{ASCII}&&\\H]++|-[\\d.]++)",
          Pattern.DOTALL);
  private static final Pattern BARE_ID =
      Pattern.compile("[^\\d.-][^.]*|-?(?:\\.\\d+|\\d+(?:\\.\\d*)?)");
  private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(.)");

  private static final Pattern EDGE = Pattern.compile("\\h*+-[->]");
  private static final Pattern GOES_ON = Pattern.compile("\\s*+[-=:,\\[+]");

  private record Id(String text, boolean html, int line) {}

  /** The graph or a subgraph. One with a name can be opened again, and keeps its nodes. */
  private record Scope(@Nullable Scope parent, Set<Integer> nodes, Map<String, Scope> named) {
    Scope(@Nullable Scope parent) {
      this(parent, new LinkedHashSet<>(), new HashMap<>());
    }
  }

  private final NetworkBuilder draft;
  private final Tokens tokens;
  private final Map<Integer, String> ids = new HashMap<>();
  private final Set<List<Object>> keyedEdges = new HashSet<>();

  private DotReader(String text, NetworkBuilder draft) {
    this.draft = draft;
    tokens = new Tokens("DOT", TOKEN, text, draft);
  }

  static void read(String text, NetworkBuilder draft) {
    DotReader reader = new DotReader(text, draft);
    if (!reader.tokens.atEnd()) {
      reader.graph();
    }
  }

  private void graph() {
    if (tokens.take("strict")) {
      draft.forbidParallelLinks();
    }
    if (!tokens.take("digraph")) {
      tokens.require("graph");
    }
    if (atId()) {
      Id unused = id();
    }
    body(new Scope(null));
    while (!tokens.atEnd()) {
      if (!tokens.take(";")) {
        throw draft.problem(tokens.line(), tokens.rest() + " follows the end of the graph");
      }
    }
  }

  private void body(Scope scope) {
    tokens.within("{", "}", () -> statement(scope));
  }

  private void statement(Scope scope) {
    if (tokens.take("graph") || tokens.take("node") || tokens.take("edge")) {
      // Defaults name no node.
      if (attributes() == null) {
        throw tokens.expected("'['");
      }
    } else if (atId()) {
      Id first = id();
      if (tokens.take("=")) {
        Id unused = id();
      } else {
        compound(scope, first);
      }
    } else if (!tokens.take(";")) {
      compound(scope, null);
    }
  }

  /** Nodes or a chain of edges, from their first id if that has been read. */
  private void compound(Scope scope, @Nullable Id begun) {
    List<Collection<Integer>> ends = new ArrayList<>();
    List<Integer> lines = new ArrayList<>();
    ends.add(begun == null ? subgraph(scope) : nodes(scope, begun));
    boolean touchesNext = begun != null && atId() && tokens.continuesLine();
    while (tokens.take("--") || tokens.take("->")) {
      lines.add(tokens.line());
      boolean listed = atId();
      ends.add(listed ? nodes(scope, id()) : subgraph(scope));
      touchesNext = listed && atId() && tokens.continuesLine();
    }
    Map<String, Id> attributes = attributes();
    Id label = attributes == null || begun == null ? null : attributes.get("label");
    if (ends.size() == 1 && label != null) {
      ends.get(0).forEach(node -> label(node, label));
    }
    for (int at = 0; at < lines.size(); at++) {
      link(
          ends.get(at),
          ends.get(at + 1),
          attributes == null ? null : attributes.get("key"),
          lines.get(at));
    }
    if (touchesNext) {
      refuseSplitName(ends.size() > 1);
    }
  }

  /** Graphviz takes "a -- New York" and "New York -- a" for two statements, which nobody means. */
  private void refuseSplitName(boolean afterEdge) {
    if (afterEdge ? !tokens.isBefore(GOES_ON) : tokens.isBefore(EDGE)) {
      throw draft.problem(
          tokens.line(), "a name with a space needs double quotes; two statements need a ;");
    }
  }

  private void link(
      Collection<Integer> tails, Collection<Integer> heads, @Nullable Id key, int line) {
    for (int tail : tails) {
      for (int head : heads) {
        if (key == null
            || keyedEdges.add(List.of(Math.min(tail, head), Math.max(tail, head), key.text()))) {
          draft.link(tail, head, line);
        }
      }
    }
  }

  private Set<Integer> subgraph(Scope parent) {
    Scope scope = new Scope(parent);
    if (!tokens.is("{") && !tokens.is("subgraph")) {
      throw tokens.expected("a node");
    } else if (tokens.take("subgraph") && atId()) {
      scope = parent.named().computeIfAbsent(id().text(), name -> new Scope(parent));
    }
    body(scope);
    return scope.nodes();
  }

  private List<Integer> nodes(Scope scope, Id first) {
    List<Integer> nodes = new ArrayList<>(List.of(node(scope, first)));
    while (tokens.take(",")) {
      nodes.add(node(scope, id()));
    }
    return nodes;
  }

  private int node(Scope scope, Id id) {
    while (tokens.take(":")) {
      Id unusedPort = id();
    }
    int node = draft.node(NetworkBuilder.tidy(id.text()), id.line());
    ids.putIfAbsent(node, id.text());
    for (Scope owner = scope; owner != null; owner = owner.parent()) {
      owner.nodes().add(node);
    }
    return node;
  }

  /** The lists in square brackets that come next, or null if none does. */
  private @Nullable Map<String, Id> attributes() {
    if (!tokens.is("[")) {
      return null;
    }
    Map<String, Id> attributes = new HashMap<>();
    while (tokens.is("[")) {
      tokens.within(
          "[",
          "]",
          () -> {
            String name = id().text();
            tokens.require("=");
            attributes.put(name, id());
            boolean unused = tokens.take(",") || tokens.take(";");
          });
    }
    return attributes;
  }

  private boolean atId() {
    return tokens.group("plain") != null || tokens.group("quoted") != null || tokens.is("<");
  }

  private Id id() {
    int line = tokens.line();
    String plain = tokens.group("plain");
    if (plain == null) {
      boolean html = tokens.is("<");
      StringBuilder text = new StringBuilder(string());
      while (tokens.take("+")) {
        text.append(string());
      }
      return new Id(text.toString(), html, line);
    } else if (tokens.touchesWord() || !BARE_ID.matcher(plain).matches()) {
      // Graphviz would split sw-1 or 10.0.0.1 into several nodes.
      throw draft.problem(
          line, "a name with " + NetworkBuilder.quote(plain) + " in it needs double quotes");
    }
    tokens.next();
    return new Id(plain, false, line);
  }

  private String string() {
    String quoted = tokens.group("quoted");
    if (tokens.is("<")) {
      return tokens.bracketed('<', '>');
    } else if (quoted == null) {
      throw tokens.expected("a name");
    }
    tokens.next();
    return quoted.replace("\\\n", "").replace("\\\"", "\"");
  }

  private void label(int node, Id label) {
    if (label.html()) {
      return;
    }
    String text =
        ESCAPE
            .matcher(label.text())
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        switch (escape.group(1)) {
                          case "N" -> ids.getOrDefault(node, "");
                          case "n", "l", "r" -> " ";
                          default -> escape.group(1);
                        }));
    draft.label(node, draft.withoutEntities(text, label.line()), label.line());
  }
}
