package hustings.model.network;

import hustings.model.Fault;
import java.util.ArrayList;
import java.util.List;

/** A cut ends, as silently as it began. */
public record Heal(List<Long> from, List<Long> to, boolean bothWays) implements FaultEvent {
  public Cut cut() {
    return new Cut(from, to, bothWays);
  }

  @Override
  public Fault kind() {
    return Fault.CUT;
  }

  @Override
  public boolean isFree() {
    return true;
  }

  @Override
  public boolean isEnabled(World world) {
    return world.globals().cuts().contains(cut());
  }

  @Override
  public String obstacle() {
    return "there is no such cut";
  }

  @Override
  public void apply(FaultEffects effects) {
    List<Cut> cuts = new ArrayList<>(effects.world.globals().cuts());
    cuts.remove(cut());
    effects.world.put(effects.world.globals().withCuts(cuts));
    cut().count(effects.world, -1);
  }

  @Override
  public String tell(Configuration configuration, String message) {
    return "the cut heals: messages get " + cut().where(configuration) + " again";
  }
}
