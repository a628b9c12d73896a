package hustings.verify.trace;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Violation;
import hustings.verify.Fields;
import hustings.verify.Json;
import hustings.verify.Wire;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The stored form of a trace. Reading one replays it; the stored verdict is never trusted. */
public final class TraceFile {
  public static final int VERSION = 1;

  private TraceFile() {}

  /** The text of the file: one field a line, and one event a line. */
  public static String format(Trace trace) {
    List<String> fields = new ArrayList<>();
    for (Map.Entry<String, JsonNode> field : toJson(trace).properties()) {
      JsonNode value = field.getValue();
      String text =
          value.path(0).isObject()
              ? value
                  .valueStream()
                  .map(JsonNode::toString)
                  .collect(joining(",\n    ", "[\n    ", "\n  ]"))
              : value.toString();
      fields.add("  \"" + field.getKey() + "\": " + text);
    }
    return "{\n" + String.join(",\n", fields) + "\n}\n";
  }

  public static Trace read(Path file) {
    JsonNode json = Json.read(file, "trace", VERSION);
    try {
      return fromJson(json);
    } catch (InvalidInputException e) {
      throw new InvalidInputException(file + ": " + e.getMessage(), e);
    }
  }

  public static ObjectNode toJson(Trace trace) {
    ObjectNode json =
        Json.document("trace", VERSION).put("algorithm", trace.configuration().spec().name());
    Violation violation = trace.violation();
    if (violation != null) {
      json.put("property", violation.property().label()).put("detail", violation.detail());
    }
    ConfigurationJson.write(trace.configuration(), json);
    if (trace.loops()) {
      json.put("loopStart", trace.loopStart());
    }
    ArrayNode events = json.putArray("events");
    trace.events().forEach(event -> events.add(EventJson.write(event)));
    List<Step> steps = Replay.steps(trace);
    for (int index = 0; index < steps.size(); index++) {
      if (steps.get(index).item() instanceof Input.Receive receive) {
        ((ObjectNode) events.get(index)).set("message", Wire.message(receive.message()));
      }
    }
    return json;
  }

  public static Trace fromJson(JsonNode json) {
    return fromJson(json, Algorithms.named(Fields.text(json, "algorithm")));
  }

  /** Replays the stored events on a given algorithm. */
  public static Trace fromJson(JsonNode json, Algorithm<?, ?> algorithm) {
    List<Event> events = Fields.array(json, "events").valueStream().map(EventJson::read).toList();
    int loopStart = json.has("loopStart") ? Fields.integer(json, "loopStart") : Trace.NO_LOOP;
    return Replay.run(ConfigurationJson.read(json, algorithm), events, loopStart);
  }
}
