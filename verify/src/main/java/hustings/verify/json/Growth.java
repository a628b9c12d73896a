package hustings.verify.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Finds the field of some states that has had the most values, or grown the largest. */
public final class Growth {
  private record Field(String owner, String path) {}

  private final Map<Field, Set<JsonNode>> numbers = new HashMap<>();
  private long extent;
  private String field = "";

  /** Takes in one more state of a node. */
  public void measure(String owner, JsonNode state) {
    measure(owner, "", state);
  }

  /** The number of its values, or its size. */
  public long extent() {
    return extent;
  }

  /** The field and its node, in words. */
  public String field() {
    return field;
  }

  private void measure(String owner, String path, JsonNode value) {
    long size = value.isTextual() ? value.textValue().length() / 16 : value.size();
    if (value.isNumber()) {
      Set<JsonNode> seen = numbers.computeIfAbsent(new Field(owner, path), key -> new HashSet<>());
      seen.add(value);
      size = seen.size();
    }
    String name = (path.isEmpty() ? "the state" : "the field " + path) + " of " + owner;
    if (size > extent || (size == extent && name.compareTo(field) < 0)) {
      extent = size;
      field = name;
    }
    value
        .properties()
        .forEach(
            entry ->
                measure(
                    owner, (path.isEmpty() ? "" : path + ".") + entry.getKey(), entry.getValue()));
    for (int index = 0; value.isArray() && index < Math.min(value.size(), 16); index++) {
      measure(owner, path + "[" + index + "]", value.get(index));
    }
  }
}
