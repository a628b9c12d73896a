package hustings.verify.networks.files;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jgrapht.nio.ImportException;
import org.jgrapht.nio.dot.DOTEventDrivenImporter;

/**
 * Reads DOT with JGraphT's parser, which is given a stand-in for each mention of an id. Given the
 * text itself, it drops the link to b from {@code b; a -- {b c}}, rejects names outside Latin-1,
 * and takes no notice of {@code strict} or of what follows the graph.
 */
final class DotReader {
  private static final int MAX_DEPTH = 100;
  private static final String STAND_IN = "_";
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<skip>[\\s\\h]++|(?://|#)[^\\n]*+|/\\*.*?\\*/)"
              + "|\"(?<quoted>(?:[^\"\\\\]++|\\\\.)*+)\""
              + "|(?<html><(?:[^<>]++|<[^<>]*+>)*+>)"
              + "|(?<mark>--|->|[{}\\[\\];,=:]|(?i:strict|(?:di|sub)?graph|node|edge)(?![\\w\\P{ASCII}&&\\H]))"
              + "|(?<plain>[\\w.\\P{ASCII}&&\\H]++|-[\\d.]++)",
          Pattern.DOTALL);
  private static final Pattern BARE_ID =
      Pattern.compile("[^\\d.-][^.]*|-?(?:\\.\\d+|\\d+(?:\\.\\d*)?)");
  private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(.)");
  private static final Pattern SYNTAX_ERROR = Pattern.compile("(?s)line (\\d+):\\d+ (.*)");

  /** In the masked text, "a -- New York" or "New York -- a". */
  private static final Pattern SPLIT_NAME =
      Pattern.compile("-[->] _\\d+ _\\d+ (?!\\s*+[-=:])|(?<![->=:] )_\\d+ _\\d+ -[->]");

  /** In the masked text, an edge to or from a subgraph that has a name, edges or subgraphs. */
  private static final Pattern TANGLED_END =
      Pattern.compile(
          "(?i)-[->]\\s++(?:subgraph\\s++_|(?:subgraph\\s++)?\\{[^{}-]*+[{-])"
              + "|(?:\\}|\\{[^{}-]*+-|subgraph\\s++_\\d+\\s++\\{)[^{}]*+\\}\\s++-[->]");

  private record Mention(String text, boolean html, int line) {}

  private final NetworkBuilder draft;
  private final List<Mention> mentions = new ArrayList<>();
  private final StringBuilder masked = new StringBuilder();
  private int line = 1;
  private int depth;
  private boolean ended;

  private DotReader(NetworkBuilder draft) {
    this.draft = draft;
  }

  static void read(String text, NetworkBuilder draft) {
    DotReader reader = new DotReader(draft);
    reader.mask(text);
    if (!reader.masked.toString().isBlank()) {
      reader.refuse(SPLIT_NAME, "a name with a space needs double quotes; two statements need a ;");
      reader.refuse(TANGLED_END, "an edge may end at a subgraph only if you list its nodes: {a b}");
      reader.parse();
    }
  }

  private void mask(String text) {
    Matcher token = TOKEN.matcher(text);
    for (int at = 0; at < text.length(); at = token.end()) {
      boolean found = token.region(at, text.length()).lookingAt();
      if (!found || (ended && token.group("skip") == null && !token.group().equals(";"))) {
        String rest = NetworkBuilder.quote(text.substring(at, text.indexOf('\n', at)));
        throw draft.problem(
            line, found ? rest + " follows the end of the graph" : "not valid DOT at " + rest);
      }
      if (token.group("mark") != null) {
        mark(token.group());
      } else if (token.group("skip") == null) {
        mention(token, at > 0 && Character.isLetterOrDigit(text.charAt(at - 1)));
      }
      int lineFeeds = (int) token.group().chars().filter(c -> c == '\n').count();
      masked.append("\n".repeat(lineFeeds));
      line += lineFeeds;
    }
  }

  private void mark(String mark) {
    masked.append(mark).append(' ');
    if (mark.equalsIgnoreCase("strict")) {
      draft.forbidParallelLinks();
    } else if (mark.equals("{") && ++depth > MAX_DEPTH) {
      throw draft.problem(line, "subgraphs nest more than " + MAX_DEPTH + " deep");
    } else if (mark.equals("}")) {
      ended = --depth == 0;
    }
  }

  private void mention(Matcher token, boolean followsWord) {
    String text = token.group();
    if (token.group("quoted") != null) {
      text = token.group("quoted").replace("\\\n", "").replace("\\\"", "\"");
    } else if (token.group("plain") != null && (followsWord || !BARE_ID.matcher(text).matches())) {
      // Graphviz would split sw-1 or 10.0.0.1 into several nodes.
      throw draft.problem(
          line, "a name with " + NetworkBuilder.quote(text) + " in it needs double quotes");
    }
    masked.append(STAND_IN).append(mentions.size()).append(' ');
    mentions.add(new Mention(text, token.group("html") != null, line));
  }

  private void refuse(Pattern pattern, String cause) {
    Matcher match = pattern.matcher(masked);
    if (match.find()) {
      throw draft.problem(masked.substring(0, match.end()).lines().count(), cause);
    }
  }

  private void parse() {
    DOTEventDrivenImporter importer = new DOTEventDrivenImporter();
    importer.addVertexConsumer(this::node);
    importer.addVertexAttributeConsumer(
        (owner, value) -> {
          // A default from "node [...]" comes before the node, and names nothing.
          if (value != null
              && mentionOf(owner.getSecond()).text().equals("label")
              && index(owner.getSecond()) > index(owner.getFirst())) {
            label(owner.getFirst(), mentionOf(value.getValue()));
          }
        });
    importer.addEdgeConsumer(
        edge ->
            draft.link(
                node(edge.getFirst()), node(edge.getSecond()), mentionOf(edge.getSecond()).line()));
    try {
      importer.importInput(new StringReader(masked.toString().stripTrailing()));
    } catch (ImportException e) {
      Matcher error = SYNTAX_ERROR.matcher(String.valueOf(e.getMessage()));
      if (!error.find()) {
        throw e;
      }
      throw draft.problem(
          Long.parseLong(error.group(1)), "not valid DOT: " + unmask(error.group(2)));
    }
  }

  private int node(String standIn) {
    Mention mention = mentionOf(standIn);
    return draft.node(NetworkBuilder.tidy(mention.text()), mention.line());
  }

  private void label(String standIn, Mention label) {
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
                          case "N" -> mentionOf(standIn).text();
                          case "n", "l", "r" -> " ";
                          default -> escape.group(1);
                        }));
    draft.label(node(standIn), StringEscapeUtils.unescapeHtml4(text), label.line());
  }

  private String unmask(String message) {
    return Pattern.compile(STAND_IN + "\\d+")
        .matcher(message)
        .replaceAll(standIn -> Matcher.quoteReplacement(mentionOf(standIn.group()).text()));
  }

  private Mention mentionOf(String standIn) {
    return mentions.get(index(standIn));
  }

  private static int index(String standIn) {
    return Integer.parseInt(standIn.substring(STAND_IN.length()));
  }
}
