package hustings.model.network;

import hustings.model.Fault;
import java.util.ArrayList;
import java.util.List;

/** A copy of a message is put at the later position {@code to}. */
public record Duplicate(int node, int port, int position, int to)
    implements FaultEvent, Event.OnMessage {
  static List<Duplicate> candidates(World world, int node) {
    List<Duplicate> all = new ArrayList<>();
    for (Lose message : Lose.candidates(world, node)) {
      for (int to = message.position() + 1;
          to <= world.channel(node, message.port()).size();
          to++) {
        all.add(new Duplicate(node, message.port(), message.position(), to));
      }
    }
    return all;
  }

  @Override
  public Duplicate at(int moved, int size) {
    return new Duplicate(node, port, moved, Math.min(size, moved + to - position));
  }

  @Override
  public Fault kind() {
    return Fault.DUPLICATE;
  }

  @Override
  public boolean isEnabled(World world) {
    return world
        .channelOrClosed(node, port)
        .canDuplicate(position, to, world.configuration().conditions().fifo());
  }

  @Override
  public String obstacle() {
    return "there is no such message";
  }

  @Override
  public void apply(FaultEffects effects) {
    Channel channel = effects.world.channel(node, port);
    Input item = channel.items().get(position);
    effects.world.put(node, port, channel.inserted(to, item, channel.age(position)));
    effects.posted.add(new Outcome.Posted(node, port, item));
  }

  @Override
  public String tell(Configuration configuration, String message) {
    return message + " is duplicated on its way to " + configuration.describe(node);
  }
}
