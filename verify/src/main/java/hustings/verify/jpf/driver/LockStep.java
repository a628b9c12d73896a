package hustings.verify.jpf.driver;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Outcome;
import hustings.model.network.Rules;
import hustings.model.network.Violation;
import hustings.model.network.World;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The whole network in lock-step, once from each start that can come first. It is for algorithms
 * that the prover accepts, which have no timers, rounds or faults.
 */
public record LockStep(Configuration configuration) implements Runnable {
  /** Each node that may start alone; or, if some must start, the first of them. */
  public List<Event> firstEvents() {
    return Rules.events(World.initial(configuration));
  }

  @Override
  public void run() {
    List<Event> first = firstEvents();
    Violation violation =
        runFrom(
            first.get(JpfChoices.getInt(0, first.size() - 1)),
            transition -> Report.line(Report.TRANSITION, transition));
    if (violation != null) {
      throw Report.broken(violation);
    }
  }

  /** Delivers messages in the order sent until there are none, and tells of each transition. */
  public @Nullable Violation runFrom(Event first, LongConsumer transitions) {
    FingerprintedExecution execution = new FingerprintedExecution(configuration);
    World world = execution.world();
    Deque<Outcome.Posted> inFlight = new ArrayDeque<>();
    for (Event event = first; event != null; event = next(world, inFlight)) {
      for (Outcome.Posted posted : execution.take(event, 1).posted()) {
        inFlight.add(posted);
      }
      if (execution.violation() != null) {
        break;
      }
      transitions.accept(execution.transition());
    }
    return execution.violation();
  }

  private static @Nullable Event next(World world, Deque<Outcome.Posted> inFlight) {
    if (world.owedStarts() > 0 || (inFlight.isEmpty() && world.awaitedStarts() > 0)) {
      return Rules.events(world).get(0);
    }
    Outcome.Posted oldest = inFlight.poll();
    if (oldest == null) {
      return null;
    }
    int position = world.channel(oldest.node(), oldest.port()).items().indexOf(oldest.item());
    return new Event.Deliver(oldest.node(), oldest.port(), position);
  }
}
