package hustings.verify.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Node;
import hustings.model.network.Input;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.protocol.InputJson;
import java.util.List;

/** All that a handler's answer depends on, as the key of a recording. */
final class Question {
  private static final List<String> FIELDS = List.of("id", "down", "from", "input");

  private Question() {}

  /** Asks for a fresh node's state. */
  static ObjectNode initial(Node self) {
    ObjectNode json = Json.object().set("id", Wire.value(self.id()));
    List<Integer> down = Wire.downPorts(self);
    return down.isEmpty() ? json : json.set("down", Wire.value(down));
  }

  /** Asks what a node does in the state of some number. */
  static ObjectNode of(Node self, int state, Input input) {
    return initial(self).put("from", state).set("input", InputJson.write(input, null));
  }

  /** The question that a stored answer is to. */
  static JsonNode in(ObjectNode answer) {
    return Json.object().<ObjectNode>setAll(answer).retain(FIELDS);
  }
}
