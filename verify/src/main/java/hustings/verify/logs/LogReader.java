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

  /** What a node's earlier lines mean for its next. */
  private static final class Writer {
    final NodeLog log;

    final Set<Input> received = new HashSet<>();
    Answer last = Answer.initial(List.of(), Reply.EMPTY);

    Writer(NodeLog log) {
      this.log = log;
    }
  }

  private final boolean oneWay;
  private final boolean notesRepeats;
  private final Progress progress;
  private final Map<Long, Writer> writers = new TreeMap<>();
  private final Set<Path> opened = new HashSet<>();
  private final List<String> cutLines = new ArrayList<>();

  // Most lines say what others have said, and a million of them must fit in memory.
  private final Map<Input, Input> inputs = new HashMap<>();
  private final Map<Answer, Answer> answers = new HashMap<>();

  private @Nullable Writer latestInit;
  private int lines;

  LogReader(Spec spec, boolean notesRepeats, Progress progress) {
    oneWay = spec.networks() == Networks.ONE_WAY_RING;
    this.notesRepeats = notesRepeats;
    this.progress = progress;
  }

  /** By id. */
  List<NodeLog> logs() {
    return writers.values().stream().map(writer -> writer.log).toList();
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
                file + ":" + line + ": not one JSON object on one line: " + e.getOriginalMessage(),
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
    Writer writer = InputJson.type(json).equals("init") ? begin(json) : writerOf(json);
    Input input = InputJson.read(json, neighbour -> port(json, neighbour, writer.log));
    Set<Integer> down =
        (input == null ? writer.last.status() : writer.last.status().after(input)).down();
    if (input instanceof Input.Notice notice) {
      writer.received.removeIf(old -> ((Input.Receive) old).port() == notice.port());
    }
    ObjectNode outputs = Json.object().setAll((ObjectNode) json);
    Reply reply =
        Reply.parse(outputs.retain("send", "leader", "candidate"), writer.log.peers(), down);
    require(
        input != null || reply.sends().isEmpty(), "init cannot send; log the sending as a start");
    Answer answer = input == null ? Answer.initial(down, reply) : writer.last.then(input, reply);
    writer.last = answers.computeIfAbsent(answer, first -> first);
    Input shared = input == null ? null : inputs.computeIfAbsent(input, first -> first);
    boolean repeated =
        notesRepeats && shared instanceof Input.Receive && !writer.received.add(shared);

    writer.log.entries().add(new LogLine(file, line, lines++, shared, writer.last, repeated));
    progress.report("lines", lines, Progress.UNKNOWN);
  }

  private Writer begin(JsonNode json) {
    Json.require(json, "init", "log", VERSION);
    long id = id(json, "id");
    require(!json.has("node") || id(json, "node") == id, "\"node\" and \"id\" differ");
    List<Long> peers = new ArrayList<>();
    for (JsonNode peer : Fields.array(json, "peers")) {
      boolean unknown = oneWay && peers.size() == Node.PREDECESSOR && peer.isNull();
      require(unknown || isId(peer), "\"peers\" must list the id at the far end of each port");
      peers.add(unknown ? NodeLog.UNKNOWN : peer.longValue());
    }
    Writer writer =
        writers.computeIfAbsent(
            id, unused -> new Writer(new NodeLog(id, json, peers, new ArrayList<>())));
    if (!writer.log.peers().equals(peers)) {
      throw new InvalidInputException(
          "id "
              + id
              + " has other peers at "
              + writer.log.entries().get(0).place()
              + "; ids must be distinct, and the logs of one run");
    }
    writer.received.clear();
    List<Integer> down = json.has("down") ? Fields.integers(json, "down") : List.of();
    down.forEach(port -> existing(port, writer.log));
    writer.last = Answer.initial(down, Reply.EMPTY);
    latestInit = writer;
    return writer;
  }

  private Writer writerOf(JsonNode json) {
    Writer writer = json.has("node") ? writers.get(id(json, "node")) : latestInit;
    if (writer == null) {
      throw new InvalidInputException(
          json.has("node")
              ? "node "
                  + json.get("node")
                  + " has no init line before this; \"node\" is the id that its init gives"
              : "a line needs \"node\", or an init line above it in the same file");
    }
    return writer;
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
    if (port < 0 || port >= log.peers().size()) {
      throw new InvalidInputException(
          "there is no port "
              + port
              + ": the node has "
              + log.peers().size()
              + ", numbered from 0");
    }
    return port;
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
