package hustings.verify.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Node;
import hustings.model.network.Contents;
import hustings.model.network.Shape;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * States and messages as JSON. The record {@code RingResult(long best)} is {@code
 * {"type":"ring-result","best":9}}. Whole numbers come out as a parser would give them, so that
 * {@link JsonNode#equals} compares by value.
 */
public final class Wire {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private static final ClassValue<String> KINDS =
      new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
          return type.getSimpleName()
              .replaceAll("(?<=[a-z0-9])(?=[A-Z])", "-")
              .toLowerCase(Locale.ROOT);
        }
      };

  private Wire() {}

  /** A state or message that has a JSON form of its own. */
  public interface Custom {
    JsonNode toJson();
  }

  /** What messages are counted by, such as {@code token}. */
  public static String kind(Object message) {
    if (message instanceof Custom || message instanceof JsonNode) {
      return value(message).path("type").asText("message");
    }
    return message instanceof Enum<?> constant ? label(constant) : KINDS.get(message.getClass());
  }

  /** What the records of a class are called. */
  public static String kindOf(Class<?> type) {
    return KINDS.get(type);
  }

  /** A message on the wire. */
  public static JsonNode message(Object message) {
    if (message instanceof Enum<?>) {
      return NODES.objectNode().put("type", kind(message));
    }
    return Shape.of(message).isFields() && !(message instanceof Custom)
        ? object(message, true)
        : value(message);
  }

  /**
   * Any value. A record or plain class names its type only where it is one case of a sealed
   * interface.
   */
  public static JsonNode value(@Nullable Object value) {
    if (value == null) {
      return NODES.nullNode();
    } else if (value instanceof Custom custom) {
      return custom.toJson();
    } else if (value instanceof JsonNode json) {
      return json;
    } else if (Shape.of(value).isFields()) {
      return object(value, Stream.of(value.getClass().getInterfaces()).anyMatch(Class::isSealed));
    } else if (value instanceof Boolean flag) {
      return NODES.booleanNode(flag);
    } else if (value instanceof Long || value instanceof Integer) {
      long number = ((Number) value).longValue();
      return number == (int) number ? NODES.numberNode((int) number) : NODES.numberNode(number);
    } else if (value instanceof OptionalLong optional) {
      return value(optional.isPresent() ? optional.getAsLong() : null);
    } else if (value instanceof OptionalInt optional) {
      return value(optional.isPresent() ? optional.getAsInt() : null);
    } else if (value instanceof Optional<?> optional) {
      return value(optional.orElse(null));
    } else if (value instanceof Collection<?> items) {
      return array(items);
    } else if (value.getClass().isArray()) {
      return array(Arrays.asList(Shape.of(value).items(value)));
    } else if (value instanceof Map<?, ?> map) {
      ObjectNode object = NODES.objectNode();
      map.entrySet().stream()
          .sorted(Comparator.comparing(entry -> Contents.text(entry.getKey())))
          .forEach(entry -> object.set(Contents.text(entry.getKey()), value(entry.getValue())));
      return object;
    }
    return NODES.textNode(
        value instanceof Enum<?> constant ? label(constant) : Contents.text(value));
  }

  /** A message as people read it, such as {@code token(id=9)}. */
  public static String text(Object message) {
    JsonNode json = message(message);
    if (!json.path("type").isTextual()) {
      return json.toString();
    }
    StringBuilder fields = new StringBuilder();
    for (Map.Entry<String, JsonNode> field : json.properties()) {
      if (!field.getKey().equals("type")) {
        fields
            .append(fields.isEmpty() ? "" : ", ")
            .append(field.getKey())
            .append('=')
            .append(word(field.getValue()));
      }
    }
    return json.get("type").textValue() + (fields.isEmpty() ? "" : "(" + fields + ")");
  }

  /** A plain word needs no quotes. Other text keeps them, so that "9" does not pass for 9. */
  private static String word(JsonNode value) {
    return value.isTextual() && value.textValue().matches("(?!null$|true$|false$)[a-z][a-z-]*")
        ? value.textValue()
        : value.toString();
  }

  private static ArrayNode array(Collection<?> items) {
    Stream<JsonNode> values = items.stream().map(Wire::value);
    // A hashed set's order differs from run to run.
    if (items instanceof Set) {
      values = values.sorted(Comparator.comparing(JsonNode::toString));
    }
    return NODES.arrayNode().addAll(values.toList());
  }

  private static ObjectNode object(Object value, boolean typed) {
    ObjectNode object = NODES.objectNode();
    if (typed) {
      object.put("type", KINDS.get(value.getClass()));
    }
    for (Field field : Shape.of(value).shown(value)) {
      object.set(field.getName(), value(Shape.read(field, value)));
    }
    return object;
  }

  private static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The ports whose links are down, as far as a node has been told. */
  public static List<Integer> downPorts(Node self) {
    return IntStream.range(0, self.ports()).filter(port -> !self.isUp(port)).boxed().toList();
  }
}
