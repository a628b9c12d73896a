package hustings.verify.jpf.driver;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Loop;
import hustings.model.network.Rules;
import hustings.model.network.Violation;
import java.util.List;

/**
 * One execution that is given, with the properties checked after each event.
 *
 * @param loopStart the step from which the events are said to repeat, or a negative number
 */
public record GivenSchedule(Configuration configuration, List<Event> events, int loopStart)
    implements Runnable {
  /** Enough to show a handler that is not deterministic. */
  private static final int CALLS_OF_LAST_HANDLER = 32;

  @Override
  public void run() {
    FingerprintedExecution execution = new FingerprintedExecution(configuration);
    long loopHead = 0;
    for (int step = 0; step < events.size() && execution.violation() == null; step++) {
      loopHead = step == loopStart ? execution.fingerprint() : loopHead;
      Event event = events.get(step);
      if (!Rules.allows(execution.world(), event)) {
        throw new IllegalStateException("step " + (step + 1) + " cannot happen: " + event);
      }
      execution.take(event, step == events.size() - 1 ? CALLS_OF_LAST_HANDLER : 1);
      Report.line(Report.TRANSITION, execution.transition());
    }
    Violation violation = execution.violation();
    if (violation != null) {
      throw Report.broken(violation);
    }
    Violation endless =
        loopStart >= 0 && loopHead == execution.fingerprint()
            ? Loop.of(execution.world(), loopStart, events.subList(loopStart, events.size()))
                .violation()
            : null;
    if (endless != null) {
      throw Report.broken(endless);
    }
  }
}
