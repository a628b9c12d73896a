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
    if (event instanceof Event.Deliver deliver) {
      return world.channel(deliver.node(), deliver.port()).items().get(deliver.position());
    } else if (event instanceof Event.Lose lose) {
      return world.channel(lose.node(), lose.port()).items().get(lose.position());
    } else if (event instanceof Event.Duplicate copy) {
      return world.channel(copy.node(), copy.port()).items().get(copy.position());
    }
    return null;
  }

  public Event event() {
    return outcome.event();
  }
}
