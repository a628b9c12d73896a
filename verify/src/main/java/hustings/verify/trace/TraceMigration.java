package hustings.verify.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Clock;
import hustings.model.network.Event;
import hustings.model.network.Outcome;
import hustings.model.network.Rules;
import hustings.model.network.Timer;
import hustings.model.network.World;
import hustings.verify.json.Fields;
import hustings.verify.json.Json;
import java.util.List;
import java.util.function.Supplier;

/**
 * Brings a stored trace up to date. It may rely on a rule of its algorithm that has been repaired.
 * And in version 1, time passed unseen as each timer fired, and a periodic timer stopped after some
 * beats.
 */
public final class TraceMigration {
  private static final String NOTE = "note";

  private TraceMigration() {}

  /** The document in the present version. */
  public static JsonNode upgrade(JsonNode stored) {
    Algorithm<?, ?> earlier =
        stored.has("answers")
            ? null
            : Algorithms.beforeRepair(stored.path("algorithm").asText()).orElse(null);
    JsonNode json = withTime(stored, () -> TraceFile.algorithm(stored));
    if (earlier == null) {
      return json;
    }
    try {
      Trace unused = TraceFile.fromJson(json);
      return json;
    } catch (InvalidInputException e) {
      try {
        // The earlier rules' answers are recorded, so that the document stands alone.
        return TraceFile.toJson(TraceFile.fromJson(withTime(stored, () -> earlier), earlier))
            .put(
                NOTE,
                "this trace relies on a rule that has since been repaired, so it is shown under the earlier rule");
      } catch (InvalidInputException alsoThen) {
        throw e;
      }
    }
  }

  private static JsonNode withTime(JsonNode stored, Supplier<Algorithm<?, ?>> algorithm) {
    if (stored.path("version").asInt() != 1) {
      return stored;
    }
    ObjectNode json =
        stored.<ObjectNode>deepCopy().put("version", TraceFile.VERSION).without("beats");
    boolean timed =
        json.path("timeouts").asText().equals("quiet")
            && Fields.array(json, "events")
                .valueStream()
                .map(EventJson::read)
                .anyMatch(Event.Timeout.class::isInstance);
    if (timed && !insertTime(json, algorithm)) {
      json.put("timeouts", "early")
          .put(
              NOTE,
              "in this version 1 trace a periodic timer ran out of beats while time went on, so it is opened under early timeouts");
    }
    return json;
  }

  /** What the reader of an upgraded document should know. */
  public static List<String> notes(JsonNode json) {
    return json.has(NOTE) ? List.of(json.get(NOTE).asText()) : List.of();
  }

  /** False, changing nothing, if a timer fires after another that never did was due. */
  private static boolean insertTime(ObjectNode json, Supplier<Algorithm<?, ?>> algorithm) {
    World world =
        World.initial(
            InvalidInputException.building(() -> ConfigurationJson.read(json, algorithm.get())));
    ArrayNode events = Json.array();
    int loopStart = json.path("loopStart").asInt(Trace.NO_LOOP);
    int movedStart = loopStart;
    int index = 0;
    // What follows an impossible event is left for the replay to refuse.
    boolean possible = true;
    for (JsonNode stored : json.get("events")) {
      Event event = EventJson.read(stored);
      long wait = possible ? ticksBefore(world, event) : 0;
      if (wait > 0 && world.inFlight() == 0) {
        Event elapse = new Event.Elapse(wait);
        if (!Rules.allows(world, elapse)) {
          return false;
        }
        events.add(EventJson.write(world.apply(elapse).event()));
        movedStart += index < loopStart ? 1 : 0;
      }
      possible = possible && Rules.allows(world, event);
      if (possible) {
        Outcome unused = world.apply(event);
      }
      events.add(stored);
      index++;
    }
    json.set("events", events);
    if (movedStart != loopStart) {
      json.put("loopStart", movedStart);
    }
    return true;
  }

  /** The ticks until the event's timer may fire, if it names one that is running. */
  private static long ticksBefore(World world, Event event) {
    if (event instanceof Event.Timeout timeout
        && timeout.node() >= 0
        && timeout.node() < world.configuration().nodes()) {
      Timer timer = Clock.find(world.actor(timeout.node()).timers(), timeout.name());
      return timer == null ? 0 : timer.earliest();
    }
    return 0;
  }
}
