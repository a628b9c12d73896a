package hustings.verify.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.InvalidInputException;
import hustings.model.network.Event;
import hustings.verify.json.Fields;
import hustings.verify.json.Wire;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** An event as JSON, such as {@code {"type":"deliver","node":1,"port":0,"position":0}}. */
public final class EventJson {
  private static final Map<String, Class<?>> TYPES = new HashMap<>();

  static {
    register(Event.class);
  }

  private EventJson() {}

  private static void register(Class<?> type) {
    if (type.isRecord()) {
      TYPES.put(Wire.kindOf(type), type);
    } else {
      Stream.of(type.getPermittedSubclasses()).forEach(EventJson::register);
    }
  }

  public static ObjectNode write(Event event) {
    ObjectNode json = (ObjectNode) Wire.message(event);
    return json.path("choices").isEmpty() ? json.without("choices") : json;
  }

  public static Event read(JsonNode json) {
    Class<?> type = TYPES.get(Fields.text(json, "type"));
    if (type == null) {
      throw new InvalidInputException("unknown event type " + json.get("type"));
    }
    Object[] values =
        Stream.of(type.getRecordComponents()).map(field -> value(json, field)).toArray();
    try {
      return (Event)
          type.getConstructor(
                  Stream.of(type.getRecordComponents())
                      .map(RecordComponent::getType)
                      .toArray(Class<?>[]::new))
              .newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot make " + type, e);
    }
  }

  private static Object value(JsonNode json, RecordComponent field) {
    String name = field.getName();
    if (field.getType() == List.class) {
      return json.has(name) ? LongStream.of(Fields.longs(json, name)).boxed().toList() : List.of();
    } else if (field.getType() == boolean.class) {
      return json.path(name).booleanValue();
    } else if (field.getType() == long.class) {
      return Fields.count(json, name);
    }
    return field.getType() == String.class ? Fields.text(json, name) : Fields.integer(json, name);
  }
}
