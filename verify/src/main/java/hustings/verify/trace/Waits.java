package hustings.verify.trace;

import hustings.model.network.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A search lets time pass in small steps. A reader wants each wait as one. */
public final class Waits {
  private Waits() {}

  /** The same execution, with no two steps in a row in which time passes, but at a loop's start. */
  public static Trace joined(Trace trace) {
    List<Event> events = new ArrayList<>();
    for (int index = 0; index < trace.events().size(); index++) {
      Event event = trace.events().get(index);
      if (continues(trace, index)) {
        event = new Event.Elapse(ticks(events.remove(events.size() - 1)) + ticks(event));
      }
      events.add(event);
    }
    return events.size() == trace.events().size() ? trace : replayed(trace, events);
  }

  /** How many steps the first so many of a trace become. */
  public static int stepsLeft(Trace trace, int steps) {
    return (int) IntStream.range(0, steps).filter(index -> !continues(trace, index)).count();
  }

  private static boolean continues(Trace trace, int index) {
    return index > 0
        && index != trace.loopStart()
        && ticks(trace.events().get(index - 1)) > 0
        && ticks(trace.events().get(index)) > 0;
  }

  /** The time that an event takes. */
  public static long ticks(Event event) {
    return event instanceof Event.Elapse elapse ? elapse.ticks() : 0;
  }

  private static Trace replayed(Trace trace, List<Event> events) {
    int loopStart = trace.loops() ? stepsLeft(trace, trace.loopStart()) : Trace.NO_LOOP;
    // Only a loop's violation speaks of step numbers.
    if (!trace.loops()) {
      return new Trace(trace.configuration(), events, loopStart, trace.violation());
    }
    Trace again = Replay.run(trace.configuration(), events, loopStart);
    return again.loops() ? again : trace;
  }
}
