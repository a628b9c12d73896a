package hustings.verify.simulate;

import hustings.model.network.Outcome;
import hustings.model.network.World;

/** Watches a run. It sees each event exactly once, and must not change the world. */
@FunctionalInterface
public interface Observer {
  Observer NONE = (outcome, step, world) -> {};

  /** An event has just happened, in a step, and has left this world. */
  void saw(Outcome outcome, long step, World world);
}
