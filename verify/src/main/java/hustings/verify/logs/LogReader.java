package hustings.verify.logs;

import static hustings.verify.json.Fields.require;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.InvalidInputException;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.Spec;
import hustings.model.network.Input;
import hustings.verify.Progress;
import hustings.verify.json.Fields;
import hustings.verify.json.FileErrors;
import hustings.verify.json.Json;
import hustings.verify.json.SyntaxErrors;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Answer;
import hustings.verify.protocol.InputJson;
import hustings.verify.protocol.Reply;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON Lines logs, and sorts their lines by node. Fields that it does not know are the
 * user's.
 */
final class LogReader {
  static final int VERSION = 1;

  private final boolean oneWay;
  private final List<String> fields;

  private final Progress progress;
  private final Map<Long, NodeLog> logs = new TreeMap<>();
  private final Set<Path> opened = new HashSet<>();
  private final List<String> cutLines = new ArrayList<>();

  // Most lines say what others have said, and a million of them must fit in memory.
  private final Map<Input, Input> inputs = new HashMap<>();
  private final Map<Answer, Answer> answers = new HashMap<>();

  private @Nullable NodeLog latestInit;
  private int lines;

  LogReader(Spec spec, Progress progress) {
    oneWay = spec.networks() == Networks.ONE_WAY_RING;

    // Where the reference has no terms, a field of that name is the user's.
    fields =
        spec.hasTerms()
            ? List.of("send", "leader", "candidate", "term")
            : List.of("send", "leader", "candidate");
    this.progress = progress;
  }

  /** By id. */
  List<NodeLog> logs() {
    return List.copyOf(logs.values());
  }

  int lines() {
    return lines;
  }

  /** The places where a file ends in the middle of a line, as when its writer is killed. */
  List<String> cutLines() {
    return cutLines;
  }

  void read(Path file) {
    if (!opened.add(file.toAbsolutePath().normalize())) {
      throw new InvalidInputException(file + " is named twice");
    }
    latestInit = null;
    try (BufferedReader reader = Files.newBufferedReader(file)) {
      int line = 0;
      for (String text = reader.readLine(); text != null; text = reader.readLine()) {
        line++;
        String bare = text.startsWith("\uFEFF") ? text.substring(1) : text;
        try {
          if (!bare.isBlank()) {
            add(Json.mapper().readTree(bare), file, line);
          }
        } catch (JsonProcessingException e) {
          if (!endsEarly(bare, e) || reader.readLine() != null) {
            throw new InvalidInputException(
                file + ":" + line + ": not one JSON object on one line: " + SyntaxErrors.words(e),
                e);
          }
          cutLines.add(file + ":" + line);
        } catch (InvalidInputException e) {
          throw new InvalidInputException(file + ":" + line + ": " + e.getMessage(), e);
        }
      }
    } catch (IOException e) {
      throw FileErrors.cannot("read", file, e);
    }
  }

  private static boolean endsEarly(String text, JsonProcessingException problem) {
    return text.startsWith("{")
        && problem.getLocation() != null
        && problem.getLocation().getCharOffset() >= text.length();
  }

  private void add(JsonNode json, Path file, int line) {
    require(json.isObject(), "each line must be a JSON object");
    NodeLog log = InputJson.type(json).equals("init") ? begin(json) : logOf(json);
    Input input = InputJson.read(json, neighbour -> port(json, neighbour, log));
    Answer answer = answers.computeIfAbsent(answer((ObjectNode) json, input, log), first -> first);
    Input shared = input == null ? null : inputs.computeIfAbsent(input, first -> first);
    log.entries().add(new LogLine(file, line, lines++, shared, answer));
    progress.report("lines", lines, Progress.UNKNOWN);
  }

  private Answer answer(ObjectNode json, @Nullable Input input, NodeLog log) {
    JsonNode outputs = Json.object().<ObjectNode>setAll(json).retain(fields);
    if (input != null) {
      Answer last = log.entries().get(log.entries().size() - 1).answer();
      return last.then(input, Reply.parse(outputs, log.peers(), last.status().after(input).down()));
    }
    List<Integer> down = json.has("down") ? Fields.integers(json, "down") : List.of();
    down.forEach(port -> existing(port, log));
    Reply reply = Reply.parse(outputs, log.peers(), Set.copyOf(down));
    require(reply.effects().isEmpty(), "init cannot send; log the sending as a start");
    return Answer.initial(down, reply);
  }

  private NodeLog begin(JsonNode json) {
    Json.require(json, "init", "log", VERSION);
    long id = id(json, "id");
    require(!json.has("node") || id(json, "node") == id, "\"node\" and \"id\" differ");
    List<Long> peers = new ArrayList<>();
    for (JsonNode peer : Fields.array(json, "peers")) {
      boolean unknown = oneWay && peers.size() == Node.PREDECESSOR && peer.isNull();
      require(unknown || isId(peer), "\"peers\" must list the id at the far end of each port");
      peers.add(unknown ? NodeLog.UNKNOWN : peer.longValue());
    }
    NodeLog log =
        logs.computeIfAbsent(id, unused -> new NodeLog(id, json, peers, new ArrayList<>()));
    if (!log.peers().equals(peers)) {
      throw new InvalidInputException(
          "id "
              + id
              + " has other peers at "
              + log.entries().get(0).place()
              + "; ids must be distinct, and the logs of one run");
    }

    latestInit = log;
    return log;
  }

  private NodeLog logOf(JsonNode json) {
    NodeLog log = json.has("node") ? logs.get(id(json, "node")) : latestInit;
    if (log == null) {
      throw new InvalidInputException(
          json.has("node")
              ? "node "
                  + json.get("node")
                  + " has no init line before this; \"node\" is the id that its init gives"
              : "a line needs \"node\", or an init line above it in the same file");
    }
    return log;
  }

  /** The port that a line names by its number, or by the neighbour's id. */
  private int port(JsonNode json, String neighbour, NodeLog log) {
    if (oneWay && neighbour.equals("from") && !json.has("port")) {
      long predecessor =
          log.peers().isEmpty() ? NodeLog.UNKNOWN : log.peers().get(Node.PREDECESSOR);
      if (!json.has("from") || predecessor == NodeLog.UNKNOWN || predecessor == id(json, "from")) {
        return existing(Node.PREDECESSOR, log);
      }
    }
    if (json.has("port") || !json.has(neighbour)) {
      int port = existing(Fields.integer(json, "port"), log);
      long peer = log.peers().get(port);
      if (json.has(neighbour) && peer != NodeLog.UNKNOWN && peer != id(json, neighbour)) {
        throw new InvalidInputException(
            "\"port\" and \"" + neighbour + "\" name different neighbours");
      }
      return port;
    }
    long peer = id(json, neighbour);
    int port = log.peers().indexOf(peer);
    if (port < 0) {
      throw new InvalidInputException(peer + " is not among the node's peers, " + log.peers());
    }
    require(
        port == log.peers().lastIndexOf(peer),
        "several ports face that neighbour, so give \"port\"");
    return port;
  }

  private static int existing(int port, NodeLog log) {
    return Reply.existingPort(Wire.value(port), log.peers());
  }

  private static long id(JsonNode json, String field) {
    if (!isId(json.path(field))) {
      throw new InvalidInputException("\"" + field + "\" must be an id: a whole number from 0");
    }
    return json.get(field).longValue();
  }

  private static boolean isId(JsonNode value) {
    return value.canConvertToExactIntegral() && value.canConvertToLong() && value.longValue() >= 0;
  }
}
