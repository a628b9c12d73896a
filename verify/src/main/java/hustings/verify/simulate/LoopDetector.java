package hustings.verify.simulate;

import hustings.model.network.Snapshot;
import hustings.model.network.World;

/** Notices when a world comes back to one earlier state. */
final class LoopDetector {
  private final World world;
  private final Snapshot marked;
  private final int inFlight;
  private final long markedAt;

  /** A node that differed last time most likely still does, so the comparison begins there. */
  private int suspect;

  LoopDetector(World world, long events) {
    this.world = world;
    marked = world.snapshot();
    inFlight = world.inFlight();
    markedAt = events;
  }

  long markedAt() {
    return markedAt;
  }

  boolean isBack() {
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
