package hustings.model.network;

import hustings.model.topology.Link;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A global state, changed in place by events. {@link Rules} says which events may come next, and
 * {@link Referee} whether the properties hold. A start or a delivery costs time only for the
 * messages it touches, so the same semantics serve exhaustive search and very large runs.
 */
public final class World {
  private final Configuration configuration;
  private final Topology topology;
  private final Actor[] actors;
  private final Channel[] channels;
  private Globals globals;
  private int inFlight;
  private int owedStarts;
  private int awaitedStarts;
  private int pendingTimers;
  private int readyTimers;

  /** Ticks so far. They are no part of the state. */
  private long elapsed;

  private World(Configuration configuration, Globals globals) {
    this.configuration = configuration;
    this.globals = globals;
    topology = configuration.topology();
    actors = new Actor[topology.nodes()];
    channels = new Channel[topology.ends()];
    Arrays.fill(channels, Channel.OPEN);
  }

  /** The state before the first event. */
  public static World initial(Configuration configuration) {
    World world = new World(configuration, Globals.initial(configuration));
    for (int node = 0; node < configuration.nodes(); node++) {
      world.begin(Actor.initial(configuration, node));
      for (int port = 0; port < world.topology.ports(node); port++) {
        if (!configuration.isUpAtFirst(world.topology.linkIndex(node, port))) {
          world.put(node, port, Channel.CLOSED);
        }
      }
    }
    return world;
  }

  public static World of(Configuration configuration, Snapshot snapshot) {
    World world = new World(configuration, snapshot.globals());
    for (Site site : snapshot.sites()) {
      world.put(site.actor());
      for (int port = 0; port < site.channels().size(); port++) {
        world.put(site.actor().node(), port, site.channels().get(port));
      }
    }
    return world;
  }

  /** A world that starts equal to this one and changes independently. */
  public World copy() {
    World copy = new World(configuration, globals);
    System.arraycopy(actors, 0, copy.actors, 0, actors.length);
    System.arraycopy(channels, 0, copy.channels, 0, channels.length);
    copy.inFlight = inFlight;
    copy.owedStarts = owedStarts;
    copy.awaitedStarts = awaitedStarts;
    copy.pendingTimers = pendingTimers;
    copy.readyTimers = readyTimers;
    copy.elapsed = elapsed;
    return copy;
  }

  public Snapshot snapshot() {
    List<Site> sites = new ArrayList<>(actors.length);
    for (int node = 0; node < actors.length; node++) {
      sites.add(site(node));
    }
    return new Snapshot(sites, globals);
  }

  public Site site(int node) {
    int first = topology.end(node, 0);
    return new Site(
        actors[node],
        Arrays.asList(Arrays.copyOfRange(channels, first, first + topology.ports(node))));
  }

  public Configuration configuration() {
    return configuration;
  }

  public Actor actor(int node) {
    return actors[node];
  }

  /** What is in flight towards a port. */
  public Channel channel(int node, int port) {
    return channels[topology.end(node, port)];
  }

  public Globals globals() {
    return globals;
  }

  /** Whether there is such a node, and it is in that state. */
  boolean is(int node, Actor.Life life) {
    return hasNode(node) && actors[node].life() == life;
  }

  boolean hasNode(int node) {
    return node >= 0 && node < actors.length;
  }

  Channel channelOrClosed(int node, int port) {
    return hasNode(node) && port >= 0 && port < topology.ports(node)
        ? channel(node, port)
        : Channel.CLOSED;
  }

  @Nullable Link linkOrNull(int index) {
    return index >= 0 && index < topology.links().size() ? topology.links().get(index) : null;
  }

  public boolean isUp(int linkIndex) {
    Link link = topology.links().get(linkIndex);
    return channel(link.a(), link.portA()).open();
  }

  /** Whether a link carries messages in some direction. */
  public boolean connects(int linkIndex) {
    Link link = topology.links().get(linkIndex);
    return channel(link.a(), link.portA()).carries() || channel(link.b(), link.portB()).carries();
  }

  /** The number of messages and link notices in flight that must arrive. */
  public int inFlight() {
    return inFlight;
  }

  /** The number of nodes that must start before anything else happens. */
  public int owedStarts() {
    return owedStarts;
  }

  /** The number of nodes that have yet to start in their own time. */
  public int awaitedStarts() {
    return awaitedStarts;
  }

  public int pendingTimers() {
    return pendingTimers;
  }

  /** The number of timers that may fire now. */
  public int readyTimers() {
    return readyTimers;
  }

  /** Whether timers may still fire early. */
  public boolean isEarly() {
    return actors[0].early();
  }

  /** Whether the calm has yet to begin, where it takes an event to begin it. */
  public boolean isStorm() {
    return isEarly() || globals.phase().storm();
  }

  /** Applies an event that {@link Rules#allows}. */
  public Outcome apply(Event event) {
    return apply(event, 1, Chance.LOWEST);
  }

  /**
   * Applies an event, calling its handler several times to test that it is deterministic.
   *
   * @param chance makes the choices that the event leaves open
   */
  public Outcome apply(Event event, int calls, Chance chance) {
    List<Outcome.Posted> posted = new ArrayList<>();
    if (event instanceof Event.Local local) {
      Input input = consume(local);
      Chance timed = chance.at(elapsed / configuration.conditions().timing().ticksPerUnit());
      Reaction reaction = actors[local.node()].react(input, calls, local.choices(), timed);
      put(reaction.after());
      Globals.Lead lead = reaction.newLead();
      globals = lead == null ? globals : globals.with(lead);
      for (int index = 0; index < reaction.sends().size(); index++) {
        post(local.node(), reaction.sends().get(index), posted);
      }
      List<Long> made = reaction.choices().values();
      return new Outcome(made.equals(local.choices()) ? event : local.with(made), reaction, posted);
    }
    if (event instanceof FaultEvent fault) {
      new FaultEffects(this, posted).apply(fault);
    } else if (event instanceof Event.Elapse elapse) {
      elapsed += Math.min(elapse.ticks(), Long.MAX_VALUE - elapsed);
      for (int node = 0; node < actors.length; node++) {
        put(actors[node].elapsed(elapse.ticks()));
      }
      for (int end = 0; end < channels.length && inFlight > 0; end++) {
        channels[end] = channels[end].elapsed(elapse.ticks());
      }
      Storm.elapse(this, elapse.ticks());
    } else if (event instanceof Event.Calm) {
      Storm.end(this);
    } else if (event instanceof Event.LeaveOut leave) {
      Storm.leaveOut(this, leave.node());
    } else if (event instanceof Event.NextRound) {
      for (int end = 0; end < channels.length; end++) {
        channels[end] = channels[end].allDue();
      }
      passTurnTo(0);
    }
    return new Outcome(event, null, posted);
  }

  private Input consume(Event.Local event) {
    if (event instanceof Event.Deliver deliver) {
      Channel channel = channel(deliver.node(), deliver.port());
      put(deliver.node(), deliver.port(), channel.without(deliver.position()));
      return channel.items().get(deliver.position());
    } else if (event instanceof Event.Timeout timeout) {
      return new Input.Timeout(timeout.name());
    } else if (event instanceof Event.Round round) {
      passTurnTo(round.node() + 1);
      return Input.ROUND;
    }
    return Input.START;
  }

  private void post(int sender, Send send, List<Outcome.Posted> posted) {
    int node = topology.neighbour(sender, send.port());
    int port = topology.farPort(sender, send.port());
    Channel channel = channel(node, port);
    if (channel.carries()) {
      Input.Receive item = new Input.Receive(port, send.message());
      Conditions conditions = configuration.conditions();
      put(
          node,
          port,
          conditions.lossy() && globals.phase().storm()
              ? channel.pooled(item)
              : channel.posted(item, conditions.fifo()));
      posted.add(new Outcome.Posted(node, port, item));
    }
  }

  private void passTurnTo(int from) {
    int node = from;
    while (node < actors.length && !actors[node].isLive()) {
      node++;
    }
    globals = globals.withTurn(node < actors.length ? node : Globals.BETWEEN_ROUNDS);
  }

  /** Puts in a fresh node, which may lead from the outset. */
  void begin(Actor actor) {
    put(actor);
    globals =
        configuration.spec().hasTerms() && actor.leads()
            ? globals.with(new Globals.Lead(actor.state().term(), actor.node()))
            : globals;
  }

  void put(Actor actor) {
    Actor old = actors[actor.node()];
    if (old != null) {
      count(old, -1);
    }
    actors[actor.node()] = actor;
    count(actor, 1);
  }

  private void count(Actor actor, int sign) {
    owedStarts += actor.starting() == Actor.Starting.MUST ? sign : 0;
    awaitedStarts += actor.starting() == Actor.Starting.WILL ? sign : 0;
    for (int index = 0; index < actor.timers().size(); index++) {
      pendingTimers += sign;
      readyTimers += actor.timers().get(index).mayFire() ? sign : 0;
    }
  }

  void put(int node, int port, Channel channel) {
    int end = topology.end(node, port);
    inFlight += channel.owed() - channels[end].owed();
    channels[end] = channel;
  }

  void put(Globals next) {
    globals = next;
  }
}
