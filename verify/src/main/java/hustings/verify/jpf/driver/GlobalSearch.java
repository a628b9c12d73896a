package hustings.verify.jpf.driver;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Loop;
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
 * <p>JPF has no liveness checking. It searches depth first, so a transition to a state that is
 * earlier on the present path closes a loop, which is judged here. That finds many bad loops, but
 * not all: the explorer decides, on a graph that must equal this one.
 */
public final class GlobalSearch implements Runnable {
  private final Configuration configuration;
  private final List<Integer> choices = new ArrayList<>();
  private final Map<Long, Integer> stepOfState = new HashMap<>();
  private final List<Event> taken = new ArrayList<>();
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
      JpfChoices.breakTransition("state");
      if (!arrive(state)) {
        return;
      }
      leave(JpfChoices.getInt(0, events.size() - 1));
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
    taken.add(execution().take(event, 1).event());
    requireNoViolation();
    Integer loopStart = stepOfState.get(execution().fingerprint());
    Loop loop =
        loopStart == null
            ? null
            : Loop.of(execution().world(), loopStart, taken.subList(loopStart, taken.size()));
    Violation endless = loop == null || loop.isRandom() ? null : loop.violation();
    if (endless != null) {
      Report.line(Report.LOOP, Objects.requireNonNull(loopStart));
      throw broken(endless);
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
