package hustings.verify.simulate;

import hustings.model.network.Event;
import hustings.model.network.FaultEvent;
import hustings.model.network.Input;
import hustings.model.network.World;
import hustings.verify.json.Wire;
import hustings.verify.trace.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An event that names its message by content, so that it keeps its meaning when earlier events are
 * dropped and positions shift.
 */
public record Move(Event event, @Nullable Input item) {
  /** The move for an event that is about to happen. */
  public static Move of(World world, Event event) {
    return new Move(event, Step.item(world, event));
  }

  /** Whether this is a start or a fault, which nothing else brings about. */
  boolean isCause() {
    return event instanceof Event.Start || event instanceof FaultEvent;
  }

  /**
   * The event that this move means in a world. The rules may not allow it.
   *
   * @param loosely where the message is not there, take one of the same kind
   */
  public Event in(World world, boolean loosely) {
    return event instanceof Event.OnMessage on
        ? on.at(
            position(world, on.node(), on.port(), loosely),
            world.channel(on.node(), on.port()).size())
        : event;
  }

  private int position(World world, int node, int port, boolean loosely) {
    List<Input> items = world.channel(node, port).items();
    for (int position = 0; position < items.size(); position++) {
      if (items.get(position).equals(item)) {
        return position;
      }
    }
    for (int position = 0; loosely && position < items.size(); position++) {
      if (items.get(position) instanceof Input.Receive found
          && item instanceof Input.Receive wanted
          && Wire.kind(found.message()).equals(Wire.kind(wanted.message()))) {
        return position;
      }
    }
    return -1;
  }
}
