package hustings.verify.json;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.InvalidInputException;
import java.util.List;
import java.util.function.Predicate;

/** Reads the fields of a user's JSON, naming the one that is missing or of the wrong type. */
public final class Fields {
  private Fields() {}

  public static String text(JsonNode object, String name) {
    return field(object, name, JsonNode::isTextual, "text").textValue();
  }

  public static String choice(JsonNode object, String name, String... choices) {
    List<String> allowed = List.of(choices);
    return field(object, name, value -> allowed.contains(value.asText()), "one of " + allowed)
        .textValue();
  }

  public static int integer(JsonNode object, String name) {
    return field(object, name, JsonNode::isInt, "a whole number").intValue();
  }

  public static long whole(JsonNode object, String name) {
    return object.path(name).isLong() ? object.get(name).longValue() : integer(object, name);
  }

  /** Refuses input that breaks a rule. */
  public static void require(boolean condition, String rule) {
    if (!condition) {
      throw new InvalidInputException(rule);
    }
  }

  public static long count(JsonNode object, String name) {
    return field(
            object,
            name,
            value -> (value.isInt() || value.isLong()) && value.longValue() >= 0,
            "a whole number, 0 or more")
        .longValue();
  }

  public static JsonNode array(JsonNode object, String name) {
    return field(object, name, JsonNode::isArray, "a list");
  }

  public static List<Integer> integers(JsonNode object, String name) {
    return numbers(object, name, JsonNode::isInt).valueStream().map(JsonNode::intValue).toList();
  }

  public static long[] longs(JsonNode object, String name) {
    return numbers(object, name, item -> item.isInt() || item.isLong())
        .valueStream()
        .mapToLong(JsonNode::longValue)
        .toArray();
  }

  private static JsonNode numbers(JsonNode object, String name, Predicate<JsonNode> fits) {
    return field(
        object,
        name,
        value -> value.isArray() && value.valueStream().allMatch(fits),
        "a list of whole numbers");
  }

  private static JsonNode field(
      JsonNode object, String name, Predicate<JsonNode> fits, String expected) {
    JsonNode value = object.path(name);
    if (!fits.test(value)) {
      throw new InvalidInputException(
          "\""
              + name
              + "\" "
              + (value.isMissingNode() ? "is missing; it must be " : "must be ")
              + expected);
    }
    return value;
  }
}
