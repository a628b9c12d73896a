package hustings.verify.networks.files;

import hustings.model.InvalidInputException;
import hustings.model.topology.InvalidTopologyException;
import hustings.model.topology.Topology;
import hustings.model.topology.TopologyBuilder;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;

/** The nodes and links of a file as a reader meets them, and the rules that all formats share. */
final class NetworkBuilder {
  private static final Pattern SPACES = Pattern.compile("(?U)\\s+");
  private static final Pattern INVISIBLE = Pattern.compile("[\\u200B\\u200E\\u200F\\u2060\\uFEFF]");
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]");
  private static final Pattern WHOLE_NUMBER = Pattern.compile("\\d{1,18}");

  private record Edge(int from, int to) {
    /** A record's usual hash crowds pairs of small numbers together. */
    long key() {
      return (long) from * Topology.MAX_NODES + to;
    }
  }

  private record PendingEdge(String source, String target, long line) {}

  private final String source;
  private final List<PendingEdge> pending = new ArrayList<>();
  private final Map<String, Integer> indexes = new HashMap<>();
  private final List<String> keys = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final List<Edge> edges = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** How many links listed one way have not yet been listed the other way. */
  private final Map<Long, Integer> unanswered = new HashMap<>();

  private boolean parallelLinks = true;
  private int mirrored;

  NetworkBuilder(String source) {
    this.source = source;
  }

  /** A name without the differences that nobody can see. */
  static String tidy(String name) {
    String visible = INVISIBLE.matcher(name).replaceAll("");
    return Normalizer.normalize(
        SPACES.matcher(visible).replaceAll(" ").strip(), Normalizer.Form.NFC);
  }

  /** Users' text for a message, which a long line must not flood. */
  static String quote(String text) {
    return "'" + (text.length() > 60 ? text.substring(0, 60) + "..." : text) + "'";
  }

  InvalidInputException problem(long line, String cause) {
    return new InvalidInputException(source + ", line " + line + ": " + cause);
  }

  void note(String note) {
    notes.add(note);
  }

  /** From now on, a link that is listed again is the same link. */
  void forbidParallelLinks() {
    parallelLinks = false;
  }

  /** Adds a node of a format that declares each once. */
  int declare(String id, long line) {
    if (has(id)) {
      throw problem(line, "a second node has the id " + quote(id));
    }
    return node(id, line);
  }

  /** Links two nodes that may be declared later. */
  void linkDeclared(String source, String target, long line) {
    pending.add(new PendingEdge(source, target, line));
  }

  private int declared(String id, long line) {
    if (!has(id)) {
      throw problem(line, "an edge ends at " + quote(id) + ", which is no node's id");
    }
    return node(id, line);
  }

  /** Text with HTML's entities as the characters that they stand for. */
  String withoutEntities(String text, long line) {
    try {
      return StringEscapeUtils.unescapeHtml4(text);
    } catch (IllegalArgumentException e) {
      throw problem(line, quote(text) + " has an &#...; that is no character");
    }
  }

  boolean has(String key) {
    return indexes.containsKey(key);
  }

  /** The node that the file calls this, which is added if it is new. */
  int node(String key, long line) {
    Integer known = indexes.get(key);
    if (known != null) {
      return known;
    }
    String name = name(key, line);
    if (name.isEmpty()) {
      throw problem(line, "a node has no name");
    }
    requireRoom(keys.size() + 1, edges.size(), line);
    indexes.put(key, keys.size());
    keys.add(key);
    names.add(name);
    return keys.size() - 1;
  }

  /** Shows a node by a label, unless that is blank. */
  void label(int node, String label, long line) {
    String name = name(label, line);
    if (!name.isEmpty()) {
      names.set(node, name);
    }
  }

  /** Adds a link, unless this is the return direction of an earlier one. */
  void link(int from, int to, long line) {
    Edge edge = new Edge(from, to);
    long reverse = new Edge(to, from).key();
    if (!parallelLinks && (unanswered.containsKey(edge.key()) || unanswered.containsKey(reverse))) {
      return;
    }
    if (from != to && unanswered.getOrDefault(reverse, 0) > 0) {
      unanswered.merge(reverse, -1, Integer::sum);
      mirrored++;
      return;
    }
    requireRoom(keys.size(), edges.size() + 1, line);
    unanswered.merge(edge.key(), 1, Integer::sum);
    edges.add(edge);
  }

  NetworkFile finish() {
    for (PendingEdge edge : pending) {
      link(declared(edge.source(), edge.line()), declared(edge.target(), edge.line()), edge.line());
    }
    if (keys.isEmpty()) {
      throw new InvalidInputException(source + " has no nodes or links");
    }
    if (mirrored > 0) {
      note("links listed in both directions count once: " + mirrored + " of them");
    }
    Topology topology = build(distinctNames());
    Optional<Topology> ring = Rings.straighten(topology);
    if (ring.isPresent()) {
      note("it is a ring, so its nodes and links are numbered in order round it");
    }
    return new NetworkFile(ring.orElse(topology), List.copyOf(notes));
  }

  private Topology build(List<String> shown) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, keys.size()).boxed().toList());
    if (keys.stream().allMatch(WHOLE_NUMBER.asMatchPredicate())) {
      order.sort(Comparator.comparingLong(node -> Long.parseLong(keys.get(node))));
    }
    int[] place = new int[order.size()];
    for (int index = 0; index < place.length; index++) {
      place[order.get(index)] = index;
    }
    TopologyBuilder builder = new TopologyBuilder(place.length);
    edges.forEach(edge -> builder.link(place[edge.from()], place[edge.to()]));
    return builder.build(source, order.stream().map(shown::get).toList());
  }

  /** Nodes that share a label are told apart by their ids in the file. */
  private List<String> distinctNames() {
    Map<String, Integer> uses = new HashMap<>();
    names.forEach(name -> uses.merge(name, 1, Integer::sum));
    Set<String> taken = new HashSet<>(names);
    List<String> shown = new ArrayList<>(names);
    for (int node = 0; node < shown.size(); node++) {
      if (uses.getOrDefault(names.get(node), 0) > 1) {
        do {
          shown.set(node, shown.get(node) + " (" + tidy(keys.get(node)) + ")");
        } while (!taken.add(shown.get(node)));
      }
    }
    return shown;
  }

  private String name(String text, long line) {
    String name = tidy(text);
    if (CONTROL.matcher(name).find()) {
      throw problem(line, "the name " + quote(name) + " holds a control character");
    }
    return name;
  }

  private void requireRoom(int nodes, int links, long line) {
    try {
      Topology.requireWithinLimits(nodes, links);
    } catch (InvalidTopologyException e) {
      throw problem(line, String.valueOf(e.getMessage()));
    }
  }
}
