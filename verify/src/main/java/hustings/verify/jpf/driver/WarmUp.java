package hustings.verify.jpf.driver;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Rules;
import java.util.List;

/**
 * One execution before the first choice. Backtracking undoes class initialization, so a class that
 * is first used deep in the search is initialized again and again.
 */
final class WarmUp {
  private static final int MOST_STEPS = 100;

  private WarmUp() {}

  static void run(Configuration configuration) {
    FingerprintedExecution execution = new FingerprintedExecution(configuration);
    for (int step = 0; step < MOST_STEPS && execution.violation() == null; step++) {
      List<Event> events = Rules.events(execution.world());
      if (events.isEmpty()) {
        return;
      }
      execution.take(events.get(0), 1);
    }
  }
}
