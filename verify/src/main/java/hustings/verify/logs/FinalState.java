package hustings.verify.logs;

import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Lose;
import hustings.model.network.Referee;
import hustings.model.network.Rules;
import hustings.model.network.Site;
import hustings.model.network.Snapshot;
import hustings.model.network.Timer;
import hustings.model.network.Violation;
import hustings.model.network.World;
import hustings.verify.json.Wire;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where an execution that explains all the lines leaves the network. */
final class FinalState {
  private final World world;
  private final boolean finished;
  private final @Nullable Violation violation;

  FinalState(PartialExecution execution) {
    World logged = withoutHeartbeats(execution.world());
    World drained = withTheRestLost(logged.copy());
    // A run that stops early must not be taken for one that loses its last messages and fails.
    world = Referee.hasElected(drained) && new Referee(drained).review() == null ? drained : logged;
    finished = Referee.hasElected(world) && !execution.hasUnloggedSteps();
    violation =
        execution.broken() != null || execution.hasUnloggedSteps()
            ? execution.broken()
            : new Referee(world).review();
  }

  boolean isFinished() {
    return finished;
  }

  /** The property that the run breaks although it follows the reference. */
  @Nullable Violation violation() {
    return violation;
  }

  /** Something that has yet to happen. */
  String whatIsLeft() {
    Configuration configuration = world.configuration();
    for (int node = 0; node < configuration.nodes(); node++) {
      for (int port = 0; port < configuration.topology().ports(node); port++) {
        List<Input> items = world.channel(node, port).items();
        if (!items.isEmpty()) {
          return describe(items.get(0))
              + " has yet to reach "
              + configuration.describe(node)
              + (world.inFlight() > 1
                  ? ", and " + (world.inFlight() - 1) + " more are in flight"
                  : "");
        }
      }
    }
    for (int node = 0; node < configuration.nodes(); node++) {
      List<Timer> timers = world.actor(node).timers();
      if (!timers.isEmpty()) {
        return "timer "
            + timers.get(0).name()
            + " has yet to fire at "
            + configuration.describe(node);
      }
    }
    if (world.owedStarts() + world.awaitedStarts() > 0) {
      return "a node has yet to start";
    }
    return configuration.spec().rounds()
        ? "some node has further rounds to go"
        : "no node has started";
  }

  static String describe(Input item) {
    return item instanceof Input.Receive receive
        ? Wire.text(receive.message())
        : "a link-" + (((Input.Notice) item).up() ? "up" : "down") + " notice";
  }

  /** Heartbeats never end, so a run that has only those left is finished. */
  private static World withoutHeartbeats(World world) {
    List<Site> sites =
        world.snapshot().sites().stream()
            .map(site -> new Site(withoutHeartbeats(site.actor()), site.channels()))
            .toList();
    return World.of(world.configuration(), new Snapshot(sites, world.globals()));
  }

  private static Actor withoutHeartbeats(Actor actor) {
    List<Timer> timers = actor.timers().stream().filter(timer -> !timer.isPeriodic()).toList();
    return new Actor(
        actor.self(),
        actor.state(),
        actor.life(),
        actor.starting(),
        actor.engaged(),
        actor.stood(),
        actor.inherited(),
        actor.early(),
        timers);
  }

  private static World withTheRestLost(World world) {
    for (int node = 0; node < world.configuration().nodes(); node++) {
      for (int port = 0; port < world.configuration().topology().ports(node); port++) {
        Event loss = new Lose(node, port, 0);
        while (Rules.allows(world, loss)) {
          world.apply(loss);
        }
      }
    }
    return world;
  }
}
