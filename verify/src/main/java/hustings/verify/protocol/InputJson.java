package hustings.verify.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.network.Input;
import hustings.verify.json.Fields;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** An {@link Input} as JSON, for programs, logs, vectors and traces alike. */
public final class InputJson {
  private InputJson() {}

  /**
   * Writes an input. A message may be JSON or an algorithm's own.
   *
   * @param peers the id at the far end of each port, or null to name only the port
   */
  public static ObjectNode write(Input input, @Nullable List<Long> peers) {
    if (input instanceof Input.Receive receive) {
      return onPort("receive", receive.port(), "from", peers)
          .set("message", Wire.message(receive.message()));
    } else if (input instanceof Input.Notice notice) {
      return onPort(notice.up() ? "link-up" : "link-down", notice.port(), "peer", peers);
    } else if (input instanceof Input.Timeout timeout) {
      return Json.object().put("type", "timeout").put("name", timeout.name());
    }
    return Json.object().put("type", input instanceof Input.Start ? "start" : "round");
  }

  private static ObjectNode onPort(
      String type, int port, String neighbour, @Nullable List<Long> peers) {
    ObjectNode json = Json.object().put("type", type).put("port", port);
    return peers == null ? json : json.set(neighbour, Wire.value(peers.get(port)));
  }

  /** The type of a line of the protocol. */
  public static String type(JsonNode json) {
    return Fields.choice(
        json, "type", "init", "start", "receive", "link-down", "link-up", "round", "timeout");
  }

  /**
   * Reads an input, or gives null for {@code init}.
   *
   * @param port finds the line's port, given the field that may name the neighbour instead
   */
  public static @Nullable Input read(JsonNode json, ToIntFunction<String> port) {
    return switch (type(json)) {
      case "start" -> Input.START;
      case "round" -> Input.ROUND;
      case "timeout" -> new Input.Timeout(Fields.text(json, "name"));
      case "link-down" -> new Input.Notice(port.applyAsInt("peer"), false);
      case "link-up" -> new Input.Notice(port.applyAsInt("peer"), true);
      case "receive" -> {
        Fields.require(json.has("message"), "\"message\" is missing");
        yield new Input.Receive(port.applyAsInt("from"), json.get("message"));
      }
      default -> null;
    };
  }
}
