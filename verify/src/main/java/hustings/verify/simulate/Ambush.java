package hustings.verify.simulate;

import hustings.model.network.Event;
import hustings.model.network.World;
import org.jspecify.annotations.Nullable;

/**
 * A fault or start that is chosen only when its moment comes: after so many events, or as soon as
 * the network is quiet. Nothing happens if the choice is null or the rules do not allow it.
 */
public record Ambush(long afterEvents, Choice choice) {
  /** Picks the event. A run may be played twice, so the same world must give the same answer. */
  @FunctionalInterface
  public interface Choice {
    @Nullable Event in(World world);
  }
}
