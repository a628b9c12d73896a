package hustings.verify.logs;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.InvalidInputException;
import java.util.List;

/**
 * All the lines of one node, in order.
 *
 * @param init its first line
 * @param peers the id at the far end of each port, or {@link #UNKNOWN}
 */
record NodeLog(long id, JsonNode init, List<Long> peers, List<LogLine> entries) {
  static final long UNKNOWN = -1;

  List<Integer> downAtFirst() {
    return entries.get(0).down();
  }

  /** An error in what the node's first line says. */
  InvalidInputException refusal(String problem) {
    return new InvalidInputException(entries.get(0).place() + ": " + problem);
  }
}
