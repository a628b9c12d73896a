package hustings.model.network;

import hustings.model.NodeState;
import hustings.model.topology.Link;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeSet;

/** What faults share: the budget, the leaders that stay valid, and telling the neighbours. */
public final class FaultEffects {
  final World world;
  private final Configuration configuration;
  private final Topology topology;
  final List<Outcome.Posted> posted;

  FaultEffects(World world, List<Outcome.Posted> posted) {
    this.world = world;
    this.posted = posted;
    configuration = world.configuration();
    topology = configuration.topology();
  }

  void apply(FaultEvent event) {
    Globals globals = world.globals();
    List<Long> elected =
        event.isStructural() && !configuration.spec().eventual()
            ? leadersSoFar()
            : globals.elected();
    world.put(
        globals
            .with(event.isFree() ? globals.budget() : globals.budget().less(event.kind()))
            .withElected(elected));
    event.apply(this);
  }

  private List<Long> leadersSoFar() {
    TreeSet<Long> leaders = new TreeSet<>(world.globals().elected());
    boolean anyInherited = false;
    for (int node = 0; node < topology.nodes(); node++) {
      Actor actor = world.actor(node);
      OptionalLong leader = actor.state().leader();
      anyInherited |= actor.inherited();
      if (leader.isPresent() && !actor.inherited()) {
        leaders.add(leader.getAsLong());
      }
    }
    if (anyInherited) {
      leaders.addAll(unopposedLeaders());
    }
    return new ArrayList<>(leaders);
  }

  /** A leader held from the outset counts as elected if it is right and an election has kept it. */
  private List<Long> unopposedLeaders() {
    Electorate voters = new Electorate(world);
    Map<Integer, OptionalLong> byComponent = new HashMap<>();
    for (int node = 0; node < topology.nodes(); node++) {
      OptionalLong leader = world.actor(node).state().leader();
      if (leader.isPresent() && voters.isEngaged(node)) {
        OptionalLong sofar = byComponent.getOrDefault(voters.component(node), leader);
        boolean stands = sofar.equals(leader) && voters.objection(node, leader.getAsLong()) == null;
        byComponent.put(voters.component(node), stands ? leader : OptionalLong.empty());
      }
    }
    List<Long> leaders = new ArrayList<>();
    for (OptionalLong leader : byComponent.values()) {
      if (leader.isPresent()) {
        leaders.add(leader.getAsLong());
      }
    }
    return leaders;
  }

  void remove(int node, Actor.Life life) {
    for (int port = 0; port < topology.ports(node); port++) {
      int other = topology.neighbour(node, port);
      if (other != node && world.channel(node, port).open()) {
        if (life == Actor.Life.ABSENT) {
          loseMessages(other, topology.farPort(node, port));
        }
        tell(other, topology.farPort(node, port), false);
      }
      world.put(node, port, world.channel(node, port).closed());
    }
    Actor gone = Actor.gone(configuration, node, life);
    NodeState kept =
        life == Actor.Life.CRASHED ? Handlers.stored(gone.self(), world.actor(node).state()) : null;
    world.put(kept == null ? gone : gone.with(new Stored(kept)));
  }

  void tellBothEnds(int linkIndex, boolean up) {
    Link link = topology.links().get(linkIndex);
    if (!up) {
      loseMessages(link.a(), link.portA());
      loseMessages(link.b(), link.portB());
    }
    tell(link.a(), link.portA(), up);
    tell(link.b(), link.portB(), up);
  }

  private void loseMessages(int node, int port) {
    world.put(node, port, world.channel(node, port).withoutMessages());
  }

  /** The elections that count on a quorum are never told. */
  void tell(int node, int port, boolean up) {
    if (configuration.spec().quorum()) {
      Channel channel = world.channel(node, port);
      world.put(node, port, channel.with(up, channel.cuts()));
      return;
    }
    Input.Notice notice = new Input.Notice(port, up);
    world.put(node, port, world.channel(node, port).told(notice));
    posted.add(new Outcome.Posted(node, port, notice));
  }
}
