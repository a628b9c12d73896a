package hustings.verify.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.InvalidInputException;
import hustings.model.network.Event;
import hustings.verify.json.Fields;
import hustings.verify.json.Wire;

/** An event as JSON, such as {@code {"type":"deliver","node":1,"port":0,"position":0}}. */
public final class EventJson {
  private EventJson() {}

  public static ObjectNode write(Event event) {
    return (ObjectNode) Wire.message(event);
  }

  public static Event read(JsonNode json) {
    String type = Fields.text(json, "type");
    return switch (type) {
      case "start" -> new Event.Start(node(json));
      case "deliver" -> new Event.Deliver(node(json), port(json), position(json));
      case "timeout" -> new Event.Timeout(node(json), Fields.text(json, "name"));
      case "round" -> new Event.Round(node(json));
      case "next-round" -> new Event.NextRound();
      case "lose" -> new Event.Lose(node(json), port(json), position(json));
      case "duplicate" ->
          new Event.Duplicate(node(json), port(json), position(json), Fields.integer(json, "to"));
      case "crash" -> new Event.Crash(node(json));
      case "recover" -> new Event.Recover(node(json));
      case "link-down" -> new Event.LinkDown(link(json));
      case "link-up" -> new Event.LinkUp(link(json));
      case "leave" -> new Event.Leave(node(json));
      case "join" -> new Event.Join(node(json), link(json));
      default -> throw new InvalidInputException("unknown event type \"" + type + "\"");
    };
  }

  private static int node(JsonNode json) {
    return Fields.integer(json, "node");
  }

  private static int port(JsonNode json) {
    return Fields.integer(json, "port");
  }

  private static int position(JsonNode json) {
    return Fields.integer(json, "position");
  }

  private static int link(JsonNode json) {
    return Fields.integer(json, "link");
  }
}
