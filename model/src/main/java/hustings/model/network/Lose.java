package hustings.model.network;

import hustings.model.Fault;
import java.util.ArrayList;
import java.util.List;

/** A message is lost. */
public record Lose(int node, int port, int position) implements FaultEvent, Event.OnMessage {
  static List<Lose> candidates(World world, int node) {
    List<Lose> all = new ArrayList<>();
    for (int port = 0; port < world.configuration().topology().ports(node); port++) {
      for (int position = 0; position < world.channel(node, port).size(); position++) {
        all.add(new Lose(node, port, position));
      }
    }
    return all;
  }

  @Override
  public Lose at(int moved, int size) {
    return new Lose(node, port, moved);
  }

  @Override
  public Fault kind() {
    return Fault.LOSS;
  }

  @Override
  public boolean isEnabled(World world) {
    return world.channelOrClosed(node, port).isFirstOfItsKind(position);
  }

  @Override
  public String obstacle() {
    return "there is no such message";
  }

  @Override
  public void apply(FaultEffects effects) {
    effects.world.put(node, port, effects.world.channel(node, port).without(position));
  }

  @Override
  public String tell(Configuration configuration, String message) {
    return message + " is lost on its way to " + configuration.describe(node);
  }
}
