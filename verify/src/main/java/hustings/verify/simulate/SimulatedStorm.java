package hustings.verify.simulate;

import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Outcome;
import hustings.model.network.Rules;
import hustings.model.network.World;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The seeded course of the storm, on lossy links or for an election that counts on a quorum. Such a
 * run may never fall quiet, so its storm is paced by events, and lasts for several elections.
 */
final class SimulatedStorm {
  /** The most events a node between two faults, on average. An election takes about four. */
  private static final int SLOWEST_PACE = 32;

  private static final int PACES_IN_A_STORM = 4;

  private final World world;
  private final SplittableRandom random;
  private final double pace;
  private final long length;
  private final double lossChance;
  private final double repeatChance;

  /** All that was sent on lossy links, oldest first. */
  private final List<Outcome.Posted> sent = new ArrayList<>();

  private boolean on;

  SimulatedStorm(World world, RunPlan plan) {
    this.world = world;
    Conditions conditions = world.configuration().conditions();
    on = appliesTo(world.configuration());
    random = new SplittableRandom(Long.reverse(plan.schedule().seed()) + 1);
    pace = world.configuration().nodes() * between(2, SLOWEST_PACE);
    boolean rough = conditions.lossy() || conditions.earlyTimeouts() || !plan.seeded().isSpent();
    length = rough && plan.starters() != 0 ? (long) (PACES_IN_A_STORM * pace) : 0;
    lossChance = plan.starters() == 0 ? 0 : between(0.05, 0.6);
    repeatChance = between(0.03, 0.4);
  }

  static boolean appliesTo(Configuration configuration) {
    return configuration.conditions().lossy() || configuration.spec().quorum();
  }

  /** Each order of magnitude is as likely as any other. */
  private double between(double least, double most) {
    return least * StrictMath.pow(most / least, random.nextDouble());
  }

  boolean isOn() {
    return on;
  }

  void end() {
    on = false;
    sent.clear();
  }

  /** The fewest events that it lasts. It also waits for the last fault. */
  long length() {
    return length;
  }

  /** The events until the next fault. Half of them follow hard on the one before. */
  long gap() {
    return (long) (random.nextBoolean() ? 2 * pace * random.nextDouble() : between(1, pace) - 1);
  }

  /** Whether a message that was just sent misses its turn. It may yet come as a {@link #repeat}. */
  boolean drops(Outcome.Posted posted) {
    if (!on || !world.configuration().conditions().lossy()) {
      return false;
    }
    sent.add(posted);
    return random.nextDouble() < lossChance;
  }

  /**
   * Now and then, the arrival of some earlier message: mostly a recent one, which still matters.
   */
  @Nullable Event repeat() {
    if (sent.isEmpty() || random.nextDouble() >= repeatChance) {
      return null;
    }
    Outcome.Posted old = sent.get(sent.size() - (int) between(1, sent.size() + 0.99));
    int position = world.channel(old.node(), old.port()).items().indexOf(old.item());
    Event again = new Event.Deliver(old.node(), old.port(), position);
    return Rules.allows(world, again) ? again : null;
  }
}
