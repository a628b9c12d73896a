package hustings.model.network;

import hustings.model.Fault;

/** A link fails, and the messages on it are lost. */
public record LinkDown(int link) implements FaultEvent {

  @Override
  public Fault kind() {
    return Fault.CHANGE;
  }

  @Override
  public boolean isEnabled(World world) {
    return world.linkOrNull(link) != null && world.isUp(link);
  }

  @Override
  public String obstacle() {
    return "the link is already down";
  }

  @Override
  public void apply(FaultEffects effects) {
    effects.tellBothEnds(link, false);
  }

  @Override
  public String tell(Configuration configuration, String message) {
    return configuration.describeLink(link) + " fails";
  }
}
