package hustings.verify.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Outbox;
import hustings.verify.json.Fields;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import java.util.List;

/**
 * One call of an {@link Outbox}. A trace lists effects in order, and a {@link Reply} groups them by
 * kind.
 */
public sealed interface Effect {
  void applyTo(Outbox<Object> out);

  /** As an item of a trace's list. */
  ObjectNode toJson();

  /** Adds it to the field of a reply that holds its kind. */
  void addTo(ObjectNode reply);

  /** Reads an item of a trace's list. */
  static Effect read(JsonNode json) {
    String type = Fields.choice(json, "type", "send", "set", "periodic", "cancel");
    return switch (type) {
      case "send" -> new SendMessage(Fields.integer(json, "port"), Wire.value(json.get("message")));
      case "cancel" -> new CancelTimer(Fields.text(json, "name"));
      default ->
          new SetTimer(
              Fields.text(json, "name"),
              Fields.whole(json, "delay"),
              Fields.whole(json, json.has("max") ? "max" : "delay"),
              type.equals("periodic"));
    };
  }

  /** Sends a message, which is JSON or an algorithm's own. */
  record SendMessage(int port, Object message) implements Effect {
    public JsonNode json() {
      return Wire.message(message);
    }

    @Override
    public void applyTo(Outbox<Object> out) {
      out.send(port, message);
    }

    @Override
    public ObjectNode toJson() {
      return Json.object().put("type", "send").put("port", port).set("message", json());
    }

    @Override
    public void addTo(ObjectNode reply) {
      reply.withArrayProperty("send").addObject().put("port", port).set("message", json());
    }
  }

  /** Sets a timer to a delay from {@code delay} to {@code max}, replacing any of that name. */
  record SetTimer(String name, long delay, long max, boolean periodic) implements Effect {
    public SetTimer(String name, long delay, boolean periodic) {
      this(name, delay, delay, periodic);
    }

    @Override
    public void applyTo(Outbox<Object> out) {
      if (periodic) {
        out.setPeriodic(name, delay);
      } else {
        out.set(name, delay, max);
      }
    }

    @Override
    public ObjectNode toJson() {
      ObjectNode json = Json.object().put("type", type()).put("name", name).put("delay", delay);
      return max == delay ? json : json.put("max", max);
    }

    @Override
    public void addTo(ObjectNode reply) {
      reply
          .withObjectProperty(type())
          .set(name, Wire.value(max == delay ? delay : List.of(delay, max)));
    }

    private String type() {
      return periodic ? "periodic" : "set";
    }
  }

  /** Stops a timer, if it is running. */
  record CancelTimer(String name) implements Effect {
    @Override
    public void applyTo(Outbox<Object> out) {
      out.cancel(name);
    }

    @Override
    public ObjectNode toJson() {
      return Json.object().put("type", "cancel").put("name", name);
    }

    @Override
    public void addTo(ObjectNode reply) {
      reply.withArrayProperty("cancel").add(name);
    }
  }
}
