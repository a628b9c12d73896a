package hustings.verify.logs;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.network.Input;
import hustings.verify.oracle.Answer;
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
 * @param repeated the node has had this message on this port before
 * @param down for {@code init}, the ports that are down
 */
record LogLine(
    Path file,
    int line,
    int order,
    @Nullable Input input,
    Answer answer,
    boolean repeated,
    List<Integer> down) {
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

  /** Whether the node sent a message on a port. */
  boolean sends(int port, JsonNode message) {
    return answer.sends().stream()
        .anyMatch(
            send -> send.port() == port && Answer.sameValue((JsonNode) send.message(), message));
  }

  String place() {
    return file + ":" + line;
  }
}
