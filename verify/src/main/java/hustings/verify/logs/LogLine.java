package hustings.verify.logs;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.network.Input;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Answer;
import hustings.verify.protocol.Effect;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One line of a log.
 *
 * @param order its place among all the lines of all the files
 * @param input null for {@code init}; a message is a {@link JsonNode}
 * @param answer what the node did, with the opinion that it held afterwards
 */
record LogLine(Path file, int line, int order, @Nullable Input input, Answer answer) {
  static final Comparator<LogLine> AS_READ = Comparator.comparingInt(LogLine::order);

  boolean isInit() {
    return input == null;
  }

  /** The port of a message or notice, or -1. */
  int port() {
    if (input instanceof Input.Receive receive) {
      return receive.port();
    }
    return input instanceof Input.Notice notice ? notice.port() : -1;
  }

  JsonNode message() {
    return (JsonNode) ((Input.Receive) Objects.requireNonNull(input)).message();
  }

  /** Whether its input is an item that is on its link. */
  boolean receives(Input item) {
    if (item instanceof Input.Receive receive && input instanceof Input.Receive) {
      return Answer.sameValue(Wire.message(receive.message()), message());
    }
    return item.equals(input);
  }

  /** Whether the node sent a message on a port. */
  boolean sends(int port, JsonNode message) {
    return answer.has(new Effect.SendMessage(port, message));
  }

  /** The ports that are down after it, ascending. */
  List<Integer> down() {
    return answer.status().down().stream().sorted().toList();
  }

  String place() {
    return file + ":" + line;
  }
}
