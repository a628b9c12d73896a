package hustings.verify.trace;

import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Outcome;
import hustings.model.network.Stored;
import hustings.model.network.World;
import org.jspecify.annotations.Nullable;

/**
 * An event of a trace and what it did.
 *
 * @param item the message or notice that it delivered, lost or copied
 * @param disk what the node that crashes or recovers has on disk, if anything
 */
public record Step(Outcome outcome, @Nullable Input item, @Nullable Stored disk) {
  /** Applies an event that the rules allow. */
  public static Step take(World world, Event event) {
    Input item = item(world, event);
    Stored read = disk(world, event.newcomer());
    Outcome outcome = world.apply(event);
    return new Step(outcome, item, read == null ? disk(world, event.victim()) : read);
  }

  private static @Nullable Stored disk(World world, int node) {
    return node >= 0 && world.actor(node).state() instanceof Stored stored ? stored : null;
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
