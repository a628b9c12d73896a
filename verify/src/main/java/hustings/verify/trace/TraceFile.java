package hustings.verify.trace;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Channel;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Outcome;
import hustings.model.network.Rules;
import hustings.model.network.Violation;
import hustings.model.network.World;
import hustings.model.topology.InvalidTopologyException;
import hustings.verify.json.Fields;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Answer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The stored form of a trace. Reading one replays it; the stored verdict is never trusted. */
public final class TraceFile {
  public static final int VERSION = 2;

  private TraceFile() {}

  /** The text of the file: one field a line, and one event a line. */
  public static String format(Trace trace) {
    return format(toJson(trace));
  }

  /** The text of a trace's document, to which fields may have been added. */
  public static String format(ObjectNode json) {
    List<String> fields = new ArrayList<>();
    for (Map.Entry<String, JsonNode> field : json.properties()) {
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
    return Json.encodable("{\n" + String.join(",\n", fields) + "\n}\n");
  }

  /** Replays a file with nothing else at hand. */
  public static Trace read(Path file) {
    return read(file, TraceFile::fromJson);
  }

  /** Opens a file and uses its document, naming the file in whatever is wrong with it. */
  public static <T> T read(Path file, Function<JsonNode, T> use) {
    JsonNode json = Json.read(file, "trace", VERSION);
    try {
      return use.apply(TraceMigration.upgrade(json));
    } catch (InvalidInputException | InvalidTopologyException e) {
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
    if (!isBuiltIn(trace.configuration().algorithm())) {
      Recorder.record(trace, json);
    }
    return json;
  }

  /** A user's algorithm may have the name of a built-in one, but not its class. */
  private static boolean isBuiltIn(Algorithm<?, ?> algorithm) {
    return Algorithms.all().stream()
        .anyMatch(
            builtIn ->
                builtIn.getClass() == algorithm.getClass()
                    && builtIn.spec().name().equals(algorithm.spec().name()));
  }

  /** Replays a document. Nothing that it names is ever run, but for a built-in algorithm. */
  public static Trace fromJson(JsonNode json) {
    return fromJson(json, algorithm(json));
  }

  /** Replays the stored events on a given algorithm. */
  public static Trace fromJson(JsonNode json, Algorithm<?, ?> algorithm) {
    return replay(
        json, InvalidInputException.building(() -> ConfigurationJson.read(json, algorithm)));
  }

  /** The built-in algorithm that a document names, or the answers that it records. */
  public static Algorithm<?, ?> algorithm(JsonNode json) {
    return json.has("answers")
        ? new Recording(json)
        : Algorithms.named(Fields.text(json, "algorithm"));
  }

  private static Trace replay(JsonNode json, Configuration configuration) {
    JsonNode stored = Fields.array(json, "events");
    List<Event> events = new ArrayList<>(stored.valueStream().map(EventJson::read).toList());
    int loopStart = json.has("loopStart") ? Fields.integer(json, "loopStart") : Trace.NO_LOOP;
    if (json.has("loopStart") && (loopStart < 0 || loopStart >= events.size())) {
      throw new InvalidInputException("\"loopStart\" must be the index of an event, from 0");
    }
    World world = World.initial(configuration);
    for (int index = 0; index < events.size() && Rules.allows(world, events.get(index)); index++) {
      events.set(index, located(stored.get(index), events.get(index), world));
      String change = change(stored.get(index), Step.item(world, events.get(index)));
      if (change != null) {
        Trace before = Replay.run(configuration, events.subList(0, index));
        if (before.violation() != null) {
          return before;
        }
        throw new InvalidInputException("step " + (index + 1) + " no longer matches: " + change);
      }
      Outcome unused = world.apply(events.get(index));
    }
    return Replay.run(configuration, events, loopStart);
  }

  /**
   * The event for its message's present place. A link without order sorts its messages, and those
   * of an algorithm in Java may sort otherwise once they are JSON.
   */
  private static Event located(JsonNode stored, Event event, World world) {
    if (event instanceof Event.OnMessage on && change(stored, Step.item(world, on)) != null) {
      Channel channel = world.channel(on.node(), on.port());
      int sorted = world.configuration().conditions().fifo() ? channel.stale() : channel.size();
      for (int position = 0; position < sorted && on.position() < sorted; position++) {
        Event moved = on.at(position, channel.size());
        if (Rules.allows(world, moved) && change(stored, Step.item(world, moved)) == null) {
          return moved;
        }
      }
    }
    return event;
  }

  /** How the item that an event takes differs from the message stored with it, if it does. */
  private static @Nullable String change(JsonNode event, @Nullable Input item) {
    JsonNode message =
        item instanceof Input.Receive receive ? Wire.message(receive.message()) : null;
    // Traces of earlier releases respelt a program's numbers.
    if (!event.has("message")
        || (message != null && Answer.sameValue(event.get("message"), message))) {
      return null;
    }
    return "the trace has "
        + Wire.text(event.get("message"))
        + ", but this execution has "
        + (message == null ? "no message there" : Wire.text(message));
  }
}
