package hustings.model.network;

import hustings.model.Fault;
import hustings.model.topology.Link;

/** A link forms between two live nodes. */
public record LinkUp(int link) implements FaultEvent {

  @Override
  public Fault kind() {
    return Fault.CHANGE;
  }

  @Override
  public boolean isEnabled(World world) {
    Link ends = world.linkOrNull(link);
    return ends != null
        && !world.isUp(link)
        && world.is(ends.a(), Actor.Life.LIVE)
        && world.is(ends.b(), Actor.Life.LIVE);
  }

  @Override
  public String obstacle() {
    return "the link is already up, or one of its nodes is gone";
  }

  @Override
  public void apply(FaultEffects effects) {
    effects.tellBothEnds(link, true);
  }

  @Override
  public String tell(Configuration configuration, String message) {
    return configuration.describeLink(link) + " forms";
  }
}
