package hustings.verify.simulate;

import hustings.model.Fault;
import hustings.model.network.Budget;
import hustings.model.network.Event;
import hustings.model.network.Rules;
import hustings.model.network.World;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Spends a fault budget at seeded moments, as far as the run gives it the chance. */
final class FaultInjector {
  private final World world;
  private final SplittableRandom random;
  private final long length;
  private final boolean mayChangeNetwork;
  private long nextOnMessage;
  private long nextOnNetwork;

  FaultInjector(World world, RunPlan plan, SplittableRandom random) {
    this.world = world;
    this.random = random;
    length = plan.length();
    mayChangeNetwork = plan.seeded().isStructural();
    nextOnMessage = messageMoment(0, 0);
    // One run in six begins with a fault, and about as many have none until the election is over.
    nextOnNetwork = (long) (length * Math.max(0, random.nextDouble(-0.25, 1.25)));
  }

  @Nullable Event due(long events) {
    Budget budget = world.globals().budget();
    if (events >= nextOnMessage && world.inFlight() > 0 && onMessages(budget) > 0) {
      Event fault = pick(event -> !event.isStructural());
      nextOnMessage = messageMoment(events + 1, fault == null ? 0 : 1);
      if (fault != null) {
        return fault;
      }
    }
    return events >= nextOnNetwork ? onNetwork(events) : null;
  }

  /** A crash, recovery or change, now. Half of them follow hard on the one before. */
  @Nullable Event onNetwork(long events) {
    if (!mayChangeNetwork || !world.globals().budget().isStructural()) {
      return null;
    }
    double gap = random.nextDouble();
    nextOnNetwork =
        events + (long) (random.nextBoolean() ? length * gap : StrictMath.pow(length + 1.0, gap));
    return pick(Event::isStructural);
  }

  /** The earliest of as many uniform moments, in the rest of the run, as there are faults left. */
  private long messageMoment(long from, int aboutToBeSpent) {
    long left = Math.max(1, onMessages(world.globals().budget()) - aboutToBeSpent);
    double share = 1 - StrictMath.pow(random.nextDouble(), 1.0 / left);
    return from + (long) (share * (from < length ? length - from : length));
  }

  private static long onMessages(Budget budget) {
    return Fault.COUNTED.stream().filter(kind -> !kind.isStructural()).mapToLong(budget::get).sum();
  }

  /** Draws the kind first, so that a kind with few instances is as likely as any other. */
  private @Nullable Event pick(Predicate<Event> wanted) {
    int live = 0;
    for (int node = 0; node < world.configuration().nodes(); node++) {
      live += world.actor(node).isLive() ? 1 : 0;
    }
    Map<Class<?>, List<Event>> byKind = new LinkedHashMap<>();
    for (Event fault : Rules.faults(world)) {
      boolean removesNode = fault.victim() >= 0;
      if (wanted.test(fault) && (live > 1 || !removesNode)) {
        byKind.computeIfAbsent(fault.getClass(), kind -> new ArrayList<>()).add(fault);
      }
    }
    if (byKind.isEmpty()) {
      return null;
    }
    List<Event> faults = List.copyOf(byKind.values()).get(random.nextInt(byKind.size()));
    return faults.get(random.nextInt(faults.size()));
  }
}
