package hustings.verify.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;

/** Builds trees whose numbers are written out again exactly as they were read. */
final class TreeReader extends JsonDeserializer<JsonNode> {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  @Override
  public JsonNode deserialize(JsonParser in, DeserializationContext context) throws IOException {
    return switch (in.currentToken()) {
      case START_OBJECT -> {
        ObjectNode object = NODES.objectNode();
        while (in.nextToken() != JsonToken.END_OBJECT) {
          String name = in.currentName();
          in.nextToken();
          object.set(name, deserialize(in, context));
        }
        yield object;
      }
      case START_ARRAY -> {
        ArrayNode array = NODES.arrayNode();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          array.add(deserialize(in, context));
        }
        yield array;
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(in);
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(in.getBooleanValue());
      case VALUE_NULL -> NODES.nullNode();
      default -> NODES.textNode(in.getText());
    };
  }

  private static JsonNode number(JsonParser in) throws IOException {
    String text = in.getText();
    JsonNode plain =
        switch (in.getNumberType()) {
          case INT -> NODES.numberNode(in.getIntValue());
          case LONG -> NODES.numberNode(in.getLongValue());
          case BIG_INTEGER -> NODES.numberNode(in.getBigIntegerValue());
          default -> NODES.numberNode(in.getDoubleValue());
        };
    return plain.asText().equals(text) ? plain : new WrittenNumber(text);
  }
}
