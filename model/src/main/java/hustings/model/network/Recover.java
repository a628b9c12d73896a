package hustings.model.network;

import hustings.model.Fault;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.List;

/** A crashed node comes back with what it had on disk, regains its links, and must start. */
public record Recover(int node) implements FaultEvent {
  @Override
  public int newcomer() {
    return node;
  }

  @Override
  public Fault kind() {
    return Fault.RECOVERY;
  }

  @Override
  public boolean isEnabled(World world) {
    return world.is(node, Actor.Life.CRASHED);
  }

  @Override
  public String obstacle() {
    return "the node has not crashed";
  }

  @Override
  public void apply(FaultEffects effects) {
    World world = effects.world;
    Configuration configuration = world.configuration();
    Topology topology = configuration.topology();
    List<Integer> down = new ArrayList<>();
    for (int port = 0; port < topology.ports(node); port++) {
      int other = topology.neighbour(node, port);
      if (topology.link(node, port).spare() || (other != node && !world.actor(other).isLive())) {
        down.add(port);
        continue;
      }
      world.put(node, port, world.channel(node, port).with(true, world.channel(node, port).cuts()));
      if (other != node) {
        effects.tell(other, topology.farPort(node, port), true);
      }
    }
    Actor.Starting starting = configuration.starting(node);
    // A server that restarts reads its disk and sets its timers before it takes any message.
    if ((starting != Actor.Starting.WILL || configuration.spec().quorum())
        && !configuration.isFailed(node)) {
      starting = Actor.Starting.MUST;
    }
    Actor fresh =
        Actor.fresh(
            new NodeView(configuration, node, configuration.spec().quorum() ? List.of() : down),
            starting);
    world.begin(
        world.actor(node).state() instanceof Stored stored ? fresh.with(stored.state()) : fresh);
  }

  @Override
  public String tell(Configuration configuration, String message) {
    return configuration.describe(node) + " recovers";
  }
}
