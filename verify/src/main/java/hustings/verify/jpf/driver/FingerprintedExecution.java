package hustings.verify.jpf.driver;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Execution;
import hustings.model.network.Globals;
import hustings.model.network.Outcome;
import hustings.model.network.Violation;
import hustings.model.network.World;
import hustings.model.topology.Topology;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An execution, and a fingerprint of its world that is kept up to date. */
public final class FingerprintedExecution {
  private final World world;
  private final Topology topology;
  private final Execution execution;
  private final long[] actorPrints;
  private final long[] channelPrints;
  private long globalsPrint;
  private long fingerprint;
  private long transition;

  public FingerprintedExecution(Configuration configuration) {
    this(World.initial(configuration));
  }

  FingerprintedExecution(World world) {
    this.world = world;
    execution = new Execution(world);
    topology = world.configuration().topology();

    actorPrints = new long[topology.nodes()];
    channelPrints = new long[topology.ends()];

    refreshAll();
  }

  public World world() {
    return world;
  }

  public long fingerprint() {
    return fingerprint;
  }

  /** The fingerprint of the states before and after the last event. */
  public long transition() {
    return transition;
  }

  /** What the last event broke, or the initial state before any. */
  public @Nullable Violation violation() {
    return execution.violation();
  }

  /** Applies an event and checks the properties. */
  public Outcome take(Event event, int calls) {
    boolean inRound = world.globals().turn() != Globals.BETWEEN_ROUNDS;

    Outcome outcome = execution.take(event, calls);
    long from = fingerprint;
    refreshAfter(outcome);
    // A step can begin a term's leadership, which the globals record.
    if (inRound || world.configuration().spec().hasTerms()) {
      refreshGlobals();
    }
    transition = Fingerprints.pair(from, fingerprint);
    return outcome;
  }

  private void refreshAfter(Outcome outcome) {
    Event event = outcome.event();
    if (event instanceof Event.Deliver deliver) {
      refreshActor(deliver.node());
      refreshChannel(deliver.node(), deliver.port());
    } else if (event instanceof Event.Start || event instanceof Event.Round) {
      refreshActor(((Event.Local) event).node());
    } else {
      refreshAll();
      return;
    }
    List<Outcome.Posted> posted = outcome.posted();
    for (int index = posted.size() - 1; index >= 0; index--) {
      Outcome.Posted item = posted.get(index);
      refreshChannel(item.node(), item.port());
    }
  }

  private void refreshAll() {
    refreshGlobals();
    for (int node = 0; node < actorPrints.length; node++) {
      refreshActor(node);
      for (int port = 0; port < topology.ports(node); port++) {
        refreshChannel(node, port);
      }
    }
  }

  private void refreshGlobals() {
    long print = Fingerprints.of(world.globals());
    fingerprint += print - globalsPrint;
    globalsPrint = print;
  }

  private void refreshActor(int node) {
    long print = Fingerprints.of(world.actor(node));
    fingerprint += print - actorPrints[node];
    actorPrints[node] = print;
  }

  private void refreshChannel(int node, int port) {
    int end = topology.end(node, port);
    long print = Fingerprints.ofChannel(node, port, world.channel(node, port));
    fingerprint += print - channelPrints[end];
    channelPrints[end] = print;
  }
}
