package hustings.verify.simulate;

import hustings.model.network.Chance;
import hustings.model.network.Event;
import hustings.model.network.Outcome;
import hustings.model.network.Storm;
import hustings.model.network.World;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps a run within the terms of a check's scope, so that what it finds is in that scope. */
final class TermBound {
  private TermBound() {}

  private static boolean applies(World world) {
    return world.configuration().spec().hasTerms()
        && world.configuration().conditions().terms().isBounded();
  }

  /** An event that the rules allow, with its choices made; or null if the bound forbids it. */
  static @Nullable Event admit(World world, Event event, Chance chance) {
    if (!applies(world)) {
      return event;
    } else if (Storm.isPastBound(world)) {
      return null;
    } else if (event instanceof Event.Calm) {
      return Storm.searchEnds(world) ? event : null;
    } else if (!(event instanceof Event.Local) || !world.globals().phase().storm()) {
      return event;
    }
    Outcome tried = world.copy().apply(event, 1, chance);
    return Storm.admits(world.globals(), Objects.requireNonNull(tried.reaction()))
        ? tried.event()
        : null;
  }
}
