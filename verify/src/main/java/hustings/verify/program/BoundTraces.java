package hustings.verify.program;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.MessageCounter;
import hustings.model.network.Outcome;
import hustings.model.network.Property;
import hustings.model.network.Rules;
import hustings.model.network.Violation;
import hustings.model.network.World;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Step;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Traces in which a program sends too many messages. */
final class BoundTraces {
  private BoundTraces() {}

  static boolean breaksBound(Trace trace) {
    Violation violation = trace.violation();
    return violation != null && violation.property() == Property.BOUND;
  }

  /** The trace with one way for it to go on, if that never ends, and otherwise as it is. */
  static Trace carriedOn(Trace trace) {
    World world = World.initial(trace.configuration());
    trace.events().forEach(world::apply);
    List<Event> events = new ArrayList<>(trace.events());
    Random random = new Random(1);
    while (!Rules.isQuiescent(world) && events.size() < 1000 * (1 + trace.events().size())) {
      List<Event> next = new ArrayList<>(Rules.events(world));
      next.removeAll(Rules.faults(world));
      Event event = next.get(random.nextInt(next.size()));
      events.add(event);
      Outcome outcome = world.apply(event);
      if (outcome.reaction() != null && outcome.reaction().violation() != null) {
        Trace whole = Replay.run(trace.configuration(), events);
        return breaksBound(whole) ? whole : trace;
      }
    }
    return trace;
  }

  /** Ends a trace at the first message too many, or soon after its pattern shows. */
  static Trace shortened(Trace trace, ProgramAlgorithm program) {
    Configuration real = trace.configuration();
    MessageCounter counter = new MessageCounter(real);
    List<Step> steps = Replay.steps(trace);
    for (int index = 0; index < steps.size(); index++) {
      counter.count(steps.get(index).outcome());
      if (counter.violation(true) != null) {
        return Replay.run(real, trace.events().subList(0, index + 1));
      }
    }
    return Replay.run(real.with(program.with(InputLimit.NEAR)), trace.events());
  }
}
