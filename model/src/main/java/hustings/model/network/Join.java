package hustings.model.network;

import hustings.model.Fault;
import hustings.model.topology.Link;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.List;

/** An absent node arrives with no memory, and one link forms to a live node. */
public record Join(int node, int link) implements FaultEvent {
  static List<Join> candidates(World world, int node) {
    Topology topology = world.configuration().topology();
    List<Join> all = new ArrayList<>();
    for (int port = 0; port < topology.ports(node); port++) {
      all.add(new Join(node, topology.linkIndex(node, port)));
    }
    return all;
  }

  @Override
  public int newcomer() {
    return node;
  }

  @Override
  public Fault kind() {
    return Fault.CHANGE;
  }

  @Override
  public boolean isEnabled(World world) {
    Link ends = world.linkOrNull(link);
    return ends != null
        && (ends.a() == node || ends.b() == node)
        && world.is(node, Actor.Life.ABSENT)
        && world.is(ends.other(node), Actor.Life.LIVE);
  }

  @Override
  public String obstacle() {
    return "the node is not absent, or the one that it joins at is gone";
  }

  @Override
  public void apply(FaultEffects effects) {
    Configuration configuration = effects.world.configuration();
    List<Integer> down = new ArrayList<>();
    for (int port = 0;
        port < configuration.topology().ports(node) && !configuration.spec().quorum();
        port++) {
      down.add(port);
    }
    effects.world.begin(
        Actor.fresh(new NodeView(configuration, node, down), configuration.starting(node)));
    effects.tellBothEnds(link, true);
  }

  @Override
  public String tell(Configuration configuration, String message) {
    return configuration.describe(node)
        + " joins at "
        + configuration.describe(configuration.topology().links().get(link).other(node));
  }
}
