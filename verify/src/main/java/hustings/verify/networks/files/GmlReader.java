package hustings.verify.networks.files;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads GML: lists of keys, each with a number, a string or a list. JGraphT's importer takes only
 * whole numbers as ids, and passes over an edge whose end it cannot read.
 */
final class GmlReader {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<skip>[\\s\\h]++|#[^\\n]*+)|\"(?<quoted>[^\"]*+)\"|[\\[\\]]|(?<plain>[^\\s\\h\"\\[\\]]++)");
  private static final Pattern KEY = Pattern.compile("[\\p{L}_][\\p{L}\\w.-]*");
  private static final List<String> USED =
      List.of("id", "label", "name", "source", "target", "isGroup");

  private final NetworkBuilder draft;
  private final Tokens tokens;
  private boolean hasGraph;

  private GmlReader(String text, NetworkBuilder draft) {
    this.draft = draft;
    tokens = new Tokens("GML", TOKEN, text, draft);
  }

  static void read(String text, NetworkBuilder draft) {
    GmlReader reader = new GmlReader(text, draft);
    while (!reader.tokens.atEnd()) {
      reader.outerItem();
    }
  }

  private void outerItem() {
    int line = tokens.line();
    String key = key();
    if (key.equals("node") || key.equals("edge")) {
      throw draft.problem(line, "this " + key + " is outside graph [ ... ]");
    } else if (!key.equals("graph")) {
      skipValue();
    } else if (hasGraph) {
      throw draft.problem(line, "a second graph; keep one network in a file");
    } else {
      hasGraph = true;
      tokens.within("[", "]", this::graphItem);
    }
  }

  private void graphItem() {
    int line = tokens.line();
    switch (key()) {
      case "node" -> {
        Map<String, String> fields = fields();
        if (fields.getOrDefault("isGroup", "0").equals("1")) {
          throw draft.problem(line, "a group is not read; ungroup its nodes");
        }
        int node = draft.declare(required(fields, "node", "id", line), line);
        draft.label(node, fields.getOrDefault("label", fields.getOrDefault("name", "")), line);
      }
      case "edge" -> {
        Map<String, String> fields = fields();
        draft.linkDeclared(
            required(fields, "edge", "source", line),
            required(fields, "edge", "target", line),
            line);
      }
      default -> skipValue();
    }
  }

  private Map<String, String> fields() {
    Map<String, String> fields = new HashMap<>();
    tokens.within(
        "[",
        "]",
        () -> {
          int line = tokens.line();
          String key = key();
          if (List.of("node", "edge", "graph").contains(key) && tokens.is("[")) {
            throw draft.problem(line, "a nested " + key + " is not read; is a ] missing above?");
          } else if (tokens.is("[") || !USED.contains(key)) {
            skipValue();
            return;
          }
          // NetworkX writes a list as one key many times.
          String earlier = fields.putIfAbsent(key, draft.withoutEntities(scalar(), line));
          if (earlier != null && List.of("id", "source", "target").contains(key)) {
            throw draft.problem(line, "a second " + key + " in one node or edge");
          }
        });
    return fields;
  }

  private String required(Map<String, String> fields, String owner, String key, int line) {
    String value = fields.getOrDefault(key, "").strip();
    if (value.isEmpty()) {
      throw draft.problem(line, "this " + owner + " has no " + key);
    }
    return value;
  }

  private String key() {
    String key = tokens.group("plain");
    if (key == null || !KEY.matcher(key).matches()) {
      throw tokens.expected("a key, such as node or label,");
    }
    tokens.next();
    return key;
  }

  private void skipValue() {
    if (tokens.is("[")) {
      tokens.within(
          "[",
          "]",
          () -> {
            String unused = key();
            skipValue();
          });
    } else {
      String unused = scalar();
    }
  }

  private String scalar() {
    String value = tokens.group("quoted") == null ? tokens.group("plain") : tokens.group("quoted");
    if (value == null) {
      throw tokens.expected("a value");
    }
    tokens.next();
    return value;
  }
}
