package hustings.model.network;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one event did.
 *
 * @param reaction the handler call, for a local event
 * @param posted the messages and link notices that it put in flight, in order
 */
public record Outcome(Event event, @Nullable Reaction reaction, List<Posted> posted) {
  /** An item that is now travelling to a port of a node. */
  public record Posted(int node, int port, Input item) {}
}
