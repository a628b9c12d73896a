package hustings.verify.program;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import hustings.model.network.Input;
import hustings.verify.json.Json;
import hustings.verify.protocol.Init;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one process. Most are replayed many times, so the latest are written and parsed only
 * once.
 */
final class Lines {
  private static final int CHARACTERS_KEPT = 1 << 20;

  /** Pure ASCII, so that the program's encoding and its idea of a line break do not matter. */
  private static final ObjectWriter WRITER =
      Json.mapper().writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);

  private record Written(List<Long> peers, String line) {}

  /** By identity, since equal messages may list their fields in different orders. */
  private final IdentityHashMap<Object, Written> written = new IdentityHashMap<>();

  private final Map<String, JsonNode> parsed = new HashMap<>();
  private long characters;

  static String of(JsonNode json) {
    try {
      return WRITER.writeValueAsString(json);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The line for an input of a node, or with none for its {@code init}. */
  String of(Init node, @Nullable Input input) {
    Object key = input == null ? node : input;
    Written known = written.get(key);
    if (known == null || !known.peers().equals(node.peers())) {
      known = new Written(node.peers(), of(input == null ? node.toJson() : node.toJson(input)));
      makeRoom(known.line());
      written.put(key, known);
    }
    return known.line();
  }

  JsonNode parsed(String line, Function<String, JsonNode> parser) {
    JsonNode json = parsed.get(line);
    if (json == null) {
      json = parser.apply(line);
      makeRoom(line);
      parsed.put(line, json);
    }
    return json;
  }

  private void makeRoom(String line) {
    characters += line.length();
    if (characters > CHARACTERS_KEPT) {
      written.clear();
      parsed.clear();
      characters = line.length();
    }
  }
}
