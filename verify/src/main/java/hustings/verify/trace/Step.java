package hustings.verify.trace;

import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Outcome;
import hustings.model.network.World;
import org.jspecify.annotations.Nullable;

/**
 * An event of a trace and what it did.
 *
 * @param item the message or notice that it delivered, lost or copied
 */
public record Step(Outcome outcome, @Nullable Input item) {
  /** Applies an event that the rules allow. */
  public static Step take(World world, Event event) {
    Input item = item(world, event);
    return new Step(world.apply(event), item);
  }

  /** What an event that is about to happen takes from a link, if anything. */
  public static @Nullable Input item(World world, Event event) {
    return event instanceof Event.OnMessage on
        ? world.channel(on.node(), on.port()).items().get(on.position())
        : null;
  }

  public Event event() {
    return outcome.event();
  }
}
