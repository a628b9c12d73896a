package hustings.verify.simulate;

import hustings.model.network.Loop;
import hustings.model.network.Outcome;
import hustings.model.network.Snapshot;
import hustings.model.network.World;

/** Notices when a world comes back to one earlier state, by a loop that breaks a property. */
final class LoopDetector {
  private final World world;
  private final Snapshot marked;
  private final int inFlight;
  private final long markedAt;
  private final Loop loop;

  /** A node that differed last time most likely still does, so the comparison begins there. */
  private int suspect;

  LoopDetector(World world, long events) {
    this.world = world;
    marked = world.snapshot();
    inFlight = world.inFlight();
    markedAt = events;
    loop = new Loop(world, events);
  }

  long markedAt() {
    return markedAt;
  }

  /** Takes in an event. A loop with coins in it is only bad luck. */
  boolean closesLoop(Outcome outcome) {
    loop.saw(outcome);
    return !loop.isRandom() && isBack() && loop.violation() != null;
  }

  private boolean isBack() {
    if (world.inFlight() != inFlight || !world.globals().equals(marked.globals())) {
      return false;
    }
    int nodes = marked.sites().size();
    for (int compared = 0; compared < nodes; compared++) {
      if (!world.site(suspect).equals(marked.sites().get(suspect))) {
        return false;
      }
      suspect = (suspect + 1) % nodes;
    }
    return true;
  }
}
