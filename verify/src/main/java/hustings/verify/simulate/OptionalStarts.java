package hustings.verify.simulate;

import hustings.model.network.Event;
import hustings.model.network.World;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The seeded choice of who starts, and when, where nobody has to at once. */
final class OptionalStarts {
  /** Leaves the number of starters to the seed. */
  static final int SOME = -1;

  /** Each start into a quiet network has all of it judged again. */
  private static final int MOST_STARTS_WHEN_QUIET = 3;

  private final World world;
  private final int[] nodes;
  private final long[] dueAtEvent;
  private int asked;
  private int started;
  private int startedWhenQuiet;

  OptionalStarts(World world, RunPlan plan, SplittableRandom random) {
    this.world = world;
    nodes =
        IntStream.range(0, world.configuration().nodes())
            .filter(node -> world.actor(node).canStart())
            .toArray();
    for (int last = nodes.length - 1; last > 0; last--) {
      int other = random.nextInt(last + 1);
      int held = nodes[last];
      nodes[last] = nodes[other];
      nodes[other] = held;
    }
    int wanted = plan.starters();
    dueAtEvent = new long[Math.min(nodes.length, wanted == SOME ? howMany(random) : wanted)];
    if (plan.schedule().isLockstep()) {
      Arrays.sort(nodes, 0, dueAtEvent.length);
      return;
    }
    double window =
        StrictMath.pow(4.0 * RunLimits.span(world.configuration()), random.nextDouble());
    // After a fault at the very outset, its notices may arrive before anybody starts.
    boolean mayWait = random.nextBoolean() && plan.seeded().isStructural();
    for (int start = mayWait ? 0 : 1; start < dueAtEvent.length; start++) {
      dueAtEvent[start] = (long) (window * random.nextDouble());
    }
    Arrays.sort(dueAtEvent);
  }

  private int howMany(SplittableRandom random) {
    return switch (random.nextInt(5)) {
      case 0 -> 1;
      case 1 -> 2;
      case 2 -> 2 + random.nextInt(4);
      case 3 -> 1 + random.nextInt(Math.max(1, nodes.length));
      default -> nodes.length;
    };
  }

  Event.@Nullable Start due(long events) {
    return started < dueAtEvent.length && dueAtEvent[started] <= events ? anyone() : null;
  }

  /** A start that was due later than the network went quiet. */
  Event.@Nullable Start overdue() {
    return startedWhenQuiet++ < MOST_STARTS_WHEN_QUIET ? due(Long.MAX_VALUE) : null;
  }

  /** A start of some node that still can. */
  Event.@Nullable Start anyone() {
    while (asked < nodes.length) {
      int node = nodes[asked++];
      if (world.actor(node).canStart()) {
        started++;
        return new Event.Start(node);
      }
    }
    return null;
  }
}
