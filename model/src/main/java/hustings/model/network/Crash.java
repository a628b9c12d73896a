package hustings.model.network;

import hustings.model.Fault;

/** A node stops. What it has sent still arrives, followed by a link-down notice. */
public record Crash(int node) implements FaultEvent {
  @Override
  public int victim() {
    return node;
  }

  @Override
  public Fault kind() {
    return Fault.CRASH;
  }

  @Override
  public boolean isEnabled(World world) {
    return world.is(node, Actor.Life.LIVE);
  }

  @Override
  public String obstacle() {
    return "the node is already gone";
  }

  @Override
  public void apply(FaultEffects effects) {
    effects.remove(node, Actor.Life.CRASHED);
  }

  @Override
  public String tell(Configuration configuration, String message) {
    return configuration.describe(node) + " crashes";
  }
}
