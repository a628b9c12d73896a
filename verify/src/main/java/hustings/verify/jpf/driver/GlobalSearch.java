package hustings.verify.jpf.driver;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Rules;
import hustings.model.network.Violation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Every schedule of a configuration. This class follows a single execution; JPF makes the choices,
 * matches the states and backtracks.
 *
 * <p>JPF searches depth first, so there is an infinite execution exactly when some transition leads
 * to a state that is earlier on the present path, and in which no start is awaited.
 */
public final class GlobalSearch implements Runnable {
  private final Configuration configuration;
  private final List<Integer> choices = new ArrayList<>();
  private final Map<Long, Integer> stepOfState = new HashMap<>();
  private List<Event> events = List.of();
  private @Nullable FingerprintedExecution execution;

  public GlobalSearch(Configuration configuration) {
    this.configuration = configuration;
  }

  @Override
  public void run() {
    WarmUp.run(configuration);
    execution = new FingerprintedExecution(configuration);
    requireNoViolation();
    while (true) {
      long state = execution().fingerprint();
      // Here JPF drops a known state before we pay for listing its events.
      Choices.breakTransition("state");
      if (!arrive(state)) {
        return;
      }
      leave(Choices.getInt(0, events.size() - 1));
    }
  }

  private boolean arrive(long state) {
    Report.line(Report.STATE, state);
    stepOfState.put(state, choices.size());
    events = Rules.events(execution().world());
    return !events.isEmpty();
  }

  private void leave(int choice) {
    Event event = events.get(choice);
    choices.add(choice);
    execution().take(event, 1);
    requireNoViolation();
    Integer loopStart = stepOfState.get(execution().fingerprint());
    if (loopStart != null && Rules.mayRepeat(execution().world())) {
      Report.line(Report.LOOP, loopStart);
      throw broken(Report.ENDLESS);
    }
    Report.line(Report.TRANSITION, execution().transition());
  }

  private void requireNoViolation() {
    Violation violation = execution().violation();
    if (violation != null) {
      throw broken(violation);
    }
  }

  private AssertionError broken(Violation violation) {
    for (int choice : choices) {
      Report.line(Report.CHOICE, choice);
    }
    return Report.broken(violation);
  }

  private FingerprintedExecution execution() {
    return Objects.requireNonNull(execution);
  }
}
