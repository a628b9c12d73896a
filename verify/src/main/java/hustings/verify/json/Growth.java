package hustings.verify.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjLongConsumer;

/**
 * Measures the fields of states: a number by how many values it has had, and all else by its size.
 */
public final class Growth {
  private final Map<String, Set<JsonNode>> numbers = new HashMap<>();

  /** Takes in one more state of a node, and tells of each field, in words, with its measure. */
  public void measure(String owner, JsonNode state, ObjLongConsumer<String> fields) {
    measure(owner, "", state, fields);
  }

  private void measure(String owner, String path, JsonNode value, ObjLongConsumer<String> fields) {
    String name = (path.isEmpty() ? "the state" : "the field " + path) + " of " + owner;
    long size = value.isTextual() ? value.textValue().length() / 16 : value.size();
    if (value.isNumber()) {
      Set<JsonNode> seen = numbers.computeIfAbsent(name, key -> new HashSet<>());
      seen.add(value);
      size = seen.size();
    }
    fields.accept(name, size);
    value
        .properties()
        .forEach(
            entry ->
                measure(
                    owner,
                    (path.isEmpty() ? "" : path + ".") + entry.getKey(),
                    entry.getValue(),
                    fields));
    for (int index = 0; value.isArray() && index < Math.min(value.size(), 16); index++) {
      measure(owner, path + "[" + index + "]", value.get(index), fields);
    }
  }
}
