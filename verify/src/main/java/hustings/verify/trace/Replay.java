package hustings.verify.trace;

import hustings.model.InvalidInputException;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Execution;
import hustings.model.network.Property;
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
    int done = 0;
    while (execution.violation() == null && done < events.size()) {
      if (done == loopStart) {
        loopHead = world.snapshot();
      }
      Event event = events.get(done++);
      if (!Rules.allows(world, event)) {
        throw new InvalidInputException("step " + done + " of the trace cannot happen: " + event);
      }
      boolean thorough = events.size() <= LONGEST_SHORT_TRACE || done == events.size();
      execution.take(event, thorough ? CALLS_IN_SHORT_TRACE : 1);
    }
    List<Event> taken = List.copyOf(events.subList(0, done));
    if (execution.violation() == null
        && loopHead != null
        && Rules.mayRepeat(world)
        && world.snapshot().equals(loopHead)) {
      return new Trace(configuration, taken, loopStart, endless(taken, loopStart));
    }
    Trace trace = new Trace(configuration, taken, Trace.NO_LOOP, execution.violationAtEnd());
    if (trace.breaksProgram()
        && configuration.algorithm() instanceof ExternalAlgorithm<?, ?> external) {
      external.failedIn(trace);
    }
    return trace;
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

  private static Violation endless(List<Event> events, int loopStart) {
    List<Integer> nodes =
        events.subList(loopStart, events.size()).stream()
            .filter(Event.Local.class::isInstance)
            .map(event -> ((Event.Local) event).node())
            .distinct()
            .toList();
    String detail =
        "steps "
            + (loopStart + 1)
            + " to "
            + events.size()
            + " end in the state they began in, so they can repeat for ever";
    return new Violation(Property.TERMINATION, detail, nodes);
  }
}
