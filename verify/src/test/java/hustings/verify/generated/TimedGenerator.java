package hustings.verify.generated;

import hustings.model.Fault;
import hustings.model.Networks;
import hustings.model.Spec;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Selection;
import hustings.model.network.Starters;
import hustings.model.network.Timing;
import hustings.model.topology.Topologies;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/**
 * Seeded small algorithms with periodic timers, ranges, coins and properties of their own, under
 * delay, drift, early timeouts and faults. A few send without end, so limit the states.
 */
public final class TimedGenerator {
  private TimedGenerator() {}

  /** The case for a seed. Its algorithm is named {@code timed-SEED}. */
  public static Configuration generate(long seed) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    // The longest scale makes the engine round, and the middle ones make it skip values.
    long scale = pick(random, 1, 1, 2, 3, 4, 9);
    int nodes = scale > 2 ? 2 : pick(random, 1, 2, 2, 2, 2, 3);
    Spec.Builder spec = Spec.of("timed-" + seed, Networks.ANY);
    switch (random.nextInt(12)) {
      case 0 -> spec.eventual().rounds();
      case 1 -> spec.lateStarts();
      case 2, 3, 4 -> spec.eventual().startsAll();
      default -> spec.eventual();
    }
    Timing timing =
        Timing.PUNCTUAL
            .withEarly(random.nextInt(8) == 0)
            .withDelay(pick(random, 0, 0, 0, 1, (int) scale))
            .withDrift(scale > 4 ? 0 : pick(random, 0, 0, 0, 0, 0, 50, 25));
    Conditions conditions =
        Conditions.DEFAULT
            .with(random.nextBoolean() ? Starters.ALL : Starters.ANY)
            .withFifo(random.nextInt(4) > 0)
            .with(timing)
            .with(budget(random));
    Configuration all =
        new Configuration(
            new TimedMutant(spec.build(), nodes, scale, random),
            Topologies.path(nodes),
            LongStream.rangeClosed(1, nodes).toArray(),
            conditions);
    List<String> some =
        all.properties().all().stream()
            .filter(property -> random.nextBoolean())
            .map(property -> property.label())
            .toList();
    return random.nextInt(5) > 0 ? all : all.with(conditions.with(Selection.USUAL.judging(some)));
  }

  private static Budget budget(Random random) {
    return switch (random.nextInt(20)) {
      case 0, 1 -> Budget.of(Fault.LOSS, 1);
      case 2 -> Budget.of(Fault.DUPLICATE, 1);
      case 3 -> Budget.of(Fault.CRASH, 1).with(Fault.RECOVERY, 1);
      default -> Budget.NONE;
    };
  }

  private static int pick(Random random, int... values) {
    return values[random.nextInt(values.length)];
  }
}
