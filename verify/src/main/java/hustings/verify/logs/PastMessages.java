package hustings.verify.logs;

import hustings.model.network.Input;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The messages that have arrived at a port, or been lost on the way, since its link last changed or
 * its node restarted. The link may have copied any of them. Executions share the earlier ones.
 *
 * @param lost those of them that no log line shows, so that two executions may differ in them
 */
record PastMessages(@Nullable PastMessages earlier, Input.Receive latest, List<Input> lost) {
  static PastMessages add(@Nullable PastMessages past, Input.Receive message, boolean isLost) {
    List<Input> lost = past == null ? List.of() : past.lost;
    return new PastMessages(
        past, message, isLost ? Stream.concat(lost.stream(), Stream.of(message)).toList() : lost);
  }

  /** The one that a line receives, in the reference's form. */
  static Input.@Nullable Receive find(@Nullable PastMessages past, LogLine line) {
    PastMessages at = past;
    while (at != null && !line.receives(at.latest)) {
      at = at.earlier;
    }
    return at == null ? null : at.latest;
  }
}
