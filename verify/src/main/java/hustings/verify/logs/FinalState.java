package hustings.verify.logs;

import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.CutOffException;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Lose;
import hustings.model.network.PermissiveRules;
import hustings.model.network.Property;
import hustings.model.network.Referee;
import hustings.model.network.Rules;
import hustings.model.network.Timer;
import hustings.model.network.Violation;
import hustings.model.network.World;
import hustings.verify.json.Wire;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Where an execution that explains all the lines leaves the network. */
final class FinalState {
  private static final int MOST_ENDINGS = 1000;

  /** A reference that is still busy after so many sweeps over all its events never goes quiet. */
  private static final int MOST_SWEEPS = 1000;

  private final World world;
  private final boolean finished;
  private final @Nullable Violation violation;

  /** Why the opinions are not yet right, in a run that will never go quiet. */
  private final @Nullable Violation unsettled;

  private FinalState(PartialExecution execution, World logged) {
    World drained = withTheRestLost(logged.copy());
    // A run that stops early must not be taken for one that loses its last messages and fails.
    world = Referee.hasElected(drained) && new Referee(drained).review() == null ? drained : logged;
    boolean quorum = world.configuration().spec().quorum();
    boolean endless =
        quorum
            || (world.pendingTimers() > 0
                && world.owedStarts() + world.awaitedStarts() == 0
                && !goesQuiet(world.copy()));
    unsettled = endless ? new Referee(world).settled() : null;
    finished =
        (endless ? unsettled == null : Referee.hasElected(world)) && !execution.hasUnloggedSteps();
    Violation found =
        execution.broken() != null || execution.hasUnloggedSteps()
            ? execution.broken()
            : new Referee(world).review();
    // The logs do not end at one instant, and a node whose log ends may have crashed unnoticed.
    boolean unsure =
        quorum
            && found != null
            && (found.property() == Property.EXCLUSIVE
                || found.property().kind(world.configuration().spec()) != Property.Kind.ALWAYS);
    violation = unsure ? null : found;
  }

  /** The best of the endings that the lines allow, where they leave open how coins fell. */
  static FinalState of(PartialExecution execution) {
    FinalState best = new FinalState(execution, execution.world());
    for (int ending = 1; best.violation != null || !best.finished; ending++) {
      World other = execution.world().copy();
      int digits = ending;
      for (int node = 0; node < other.configuration().nodes(); node++) {
        List<Actor> states = execution.states(node);
        PermissiveRules.suppose(other, states.get(digits % states.size()));
        digits /= states.size();
      }
      if (digits > 0) {
        break;
      } else if (ending == MOST_ENDINGS) {
        throw new CutOffException(
            "the coins may have left the nodes in more than "
                + MOST_ENDINGS
                + " ways, and none that was tried ends the election");
      }
      FinalState found = new FinalState(execution, other);
      best = found.violation == null && (found.finished || best.violation != null) ? found : best;
    }
    return best;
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
    if (unsettled != null) {
      return "the opinions are not right yet: " + unsettled.detail();
    }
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

  /** Whether the reference, left to itself and with punctual timers, would come to rest. */
  private static boolean goesQuiet(World world) {
    Random random = new Random(0);
    world.apply(new Event.Calm());
    for (int sweep = 0; sweep < MOST_SWEEPS && !Rules.isQuiescent(world); sweep++) {
      for (Event event : Rules.events(world)) {
        if (isOwed(world, event)) {
          world.apply(event, 1, (min, max) -> random.nextLong(min, max + 1));
        }
      }
    }
    return Rules.isQuiescent(world);
  }

  private static boolean isOwed(World world, Event event) {
    return !(event instanceof Event.Start)
        && Rules.allows(world, event)
        && !(event instanceof Event.Timeout timeout
            && world.actor(timeout.node()).timers().stream()
                .noneMatch(timer -> timer.isDue() && timer.name().equals(timeout.name())));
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
