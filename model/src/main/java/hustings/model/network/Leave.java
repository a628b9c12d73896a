package hustings.model.network;

import hustings.model.Fault;

/** A node goes, and all its links fail. */
public record Leave(int node) implements FaultEvent {
  @Override
  public int victim() {
    return node;
  }

  @Override
  public Fault kind() {
    return Fault.CHANGE;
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
    effects.remove(node, Actor.Life.ABSENT);
  }

  @Override
  public String tell(Configuration configuration, String message) {
    return configuration.describe(node) + " leaves";
  }
}
