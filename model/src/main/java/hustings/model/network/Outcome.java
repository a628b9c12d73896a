package hustings.model.network;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one event did.
 *
 * @param event with the choices that were made
 * @param reaction the handler call, for a local event
 * @param posted the messages and link notices that it put in flight, in order
 */
public record Outcome(Event event, @Nullable Reaction reaction, List<Posted> posted) {
  /** An item that is now travelling to a port of a node. */
  public record Posted(int node, int port, Input item) {}

  /** The same event with the next outcome of its coins and draws, or null after the last. */
  public @Nullable Event alternative() {
    List<Long> next = reaction == null ? null : reaction.choices().next();
    return next != null && event instanceof Event.Local local ? local.with(next) : null;
  }
}
