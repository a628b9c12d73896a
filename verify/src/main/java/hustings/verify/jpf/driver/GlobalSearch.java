package hustings.verify.jpf.driver;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Loop;
import hustings.model.network.Outcome;
import hustings.model.network.Reaction;
import hustings.model.network.Rules;
import hustings.model.network.Storm;
import hustings.model.network.Violation;
import hustings.model.network.World;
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
  /** Judging a loop means going round it again, and a heartbeat closes very many long ones. */
  private static final int LONGEST_LOOP = 100;

  private final Configuration configuration;
  private final List<Integer> choices = new ArrayList<>();
  private final Map<Long, Integer> stepOfState = new HashMap<>();
  private final List<Event> taken = new ArrayList<>();
  private List<Event> events = List.of();
  private @Nullable FingerprintedExecution execution;
  private @Nullable World arrived;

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
      if (!arrive(state) || !leave(JpfChoices.getInt(0, events.size() - 1))) {
        return;
      }
    }
  }

  private boolean arrive(long state) {
    Report.line(Report.STATE, state);
    stepOfState.put(state, taken.size());
    arrived = execution().world().copy();
    events = Rules.events(execution().world());
    return !events.isEmpty();
  }

  /** False if the step goes past the bound on terms, and so is no part of the graph. */
  private boolean leave(int choice) {
    Outcome outcome = execution().take(events.get(choice), 1);
    // A handler's outcomes show themselves one by one, so JPF keeps each or goes on to the next.
    int skipped = 0;
    for (Event other = outcome.alternative();
        other != null && JpfChoices.getInt(0, 1) == 1;
        other = outcome.alternative()) {
      execution = new FingerprintedExecution(Objects.requireNonNull(arrived).copy());
      outcome = execution.take(other, 1);
      skipped++;
    }
    Reaction reaction = outcome.reaction();
    if (reaction != null && !Storm.admits(Objects.requireNonNull(arrived).globals(), reaction)) {
      return false;
    }
    choices.add(choice);
    choices.add(skipped);
    taken.add(outcome.event());
    requireNoViolation();
    Integer loopStart = stepOfState.get(execution().fingerprint());
    Loop loop =
        loopStart == null || taken.size() - loopStart > LONGEST_LOOP
            ? null
            : Loop.of(execution().world(), loopStart, taken.subList(loopStart, taken.size()));
    Violation endless = loop == null || loop.isRandom() ? null : loop.violation();
    if (endless != null) {
      Report.line(Report.LOOP, Objects.requireNonNull(loopStart));
      throw broken(endless);
    }
    Report.line(Report.TRANSITION, execution().transition());
    return true;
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
