package hustings.verify.trace;

import hustings.model.InvalidInputException;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Execution;
import hustings.model.network.Loop;
import hustings.model.network.Outcome;
import hustings.model.network.Rules;
import hustings.model.network.Snapshot;
import hustings.model.network.Violation;
import hustings.model.network.World;
import java.util.ArrayList;
import java.util.List;

/** Re-executes events under the shared semantics, with none of an engine's shortcuts. */
public final class Replay {
  /** A handler that is not deterministic may well agree with itself a few times. */
  private static final int CALLS_IN_SHORT_TRACE = 32;

  private static final int LONGEST_SHORT_TRACE = 200;

  private Replay() {}

  public static Trace run(Configuration configuration, List<Event> events) {
    return run(configuration, events, Trace.NO_LOOP);
  }

  /**
   * Returns the execution, cut at its first violation if it has one.
   *
   * @throws InvalidInputException if an event cannot happen where it stands
   */
  public static Trace run(Configuration configuration, List<Event> events, int loopStart) {
    Execution execution = new Execution(configuration);
    World world = execution.world();
    Snapshot loopHead = null;
    Loop loop = null;
    List<Event> taken = new ArrayList<>();
    while (execution.violation() == null && taken.size() < events.size()) {
      if (taken.size() == loopStart) {
        loopHead = world.snapshot();
        loop = new Loop(world, loopStart);
      }
      Event event = events.get(taken.size());
      if (!Rules.allows(world, event)) {
        throw new InvalidInputException(
            "step " + (taken.size() + 1) + " of the trace cannot happen: " + event);
      }
      boolean thorough = events.size() <= LONGEST_SHORT_TRACE || taken.size() + 1 == events.size();
      Outcome outcome = execution.take(event, thorough ? CALLS_IN_SHORT_TRACE : 1);
      taken.add(outcome.event());
      if (loop != null) {
        loop.saw(outcome);
      }
    }
    Violation endless =
        execution.violation() == null && loop != null && world.snapshot().equals(loopHead)
            ? loop.violation()
            : null;
    if (endless != null) {
      return new Trace(configuration, taken, loopStart, endless);
    }
    Trace trace = new Trace(configuration, taken, Trace.NO_LOOP, execution.violationAtEnd());
    if (trace.breaksProgram()
        && configuration.algorithm() instanceof ExternalAlgorithm<?, ?> external) {
      external.failedIn(trace);
    }
    return trace;
  }

  /** Whether a trace ends in a loop with coins or draws, of which it shows one outcome each. */
  private static boolean loopsByChance(Trace trace) {
    return trace.loops()
        && steps(trace).stream()
            .skip(trace.loopStart())
            .map(step -> step.outcome().reaction())
            .anyMatch(reaction -> reaction != null && reaction.isRandom());
  }

  /** Whether its violation is a claim about every outcome of the coins, of which it shows one. */
  public static boolean restsOnChance(Trace trace) {
    return loopsByChance(trace) || trace.events().contains(new Event.PassBound());
  }

  /** What each event of a trace did. */
  public static List<Step> steps(Trace trace) {
    World world = World.initial(trace.configuration());
    List<Step> steps = new ArrayList<>();
    for (Event event : trace.events()) {
      if (!Rules.allows(world, event)) {
        // Only a handler that is not deterministic can stray from a trace that has been replayed.
        break;
      }
      steps.add(Step.take(world, event));
    }
    return steps;
  }
}
