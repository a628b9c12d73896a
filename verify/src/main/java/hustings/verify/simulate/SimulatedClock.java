package hustings.verify.simulate;

import hustings.model.network.Clock;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Outcome;
import hustings.model.network.Quorum;
import hustings.model.network.Reaction;
import hustings.model.network.Referee;
import hustings.model.network.World;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The seeded choice of when timers fire and time passes, and of when a run with no end has settled.
 */
final class SimulatedClock {
  /** Opinions have settled once they have lasted for this many of the longest timer, or rounds. */
  private static final int QUIET_PERIODS = 32;

  /** Or once time has moved on this often. */
  static final int MOST_QUIET_MOMENTS = 1000;

  private final World world;
  private final boolean lockstep;
  private final SplittableRandom random;
  private final long span;
  private final boolean delayed;
  private final double earlyChance;
  private final double tieChance;
  private final double waitChance;
  private final SimulatedStorm storm;

  /**
   * Under terms, the nodes that have changed their leader although the majority has kept its own.
   */
  private final Set<Integer> wavering = new HashSet<>();

  private boolean justFired;
  private int earlyLeft;
  private long deliveriesPastATimer;
  private long longest;
  private long quietTicks;
  private long quietMoments;

  SimulatedClock(World world, RunPlan plan, SimulatedStorm storm, SplittableRandom random) {
    this.world = world;
    this.storm = storm;
    this.random = random;
    Configuration configuration = world.configuration();
    lockstep = plan.schedule().isLockstep();
    span = RunLimits.span(configuration);
    delayed = configuration.conditions().timing().delay() > 0;
    earlyLeft =
        plan.starters() != 0 && world.isEarly() ? 1 + random.nextInt(2 * configuration.nodes()) : 0;
    // Over a long storm, more than this would leave no time for any election to finish.
    earlyChance = rareOrCommon() / (storm.isOn() ? configuration.nodes() : 1);
    tieChance = rareOrCommon();
    waitChance = rareOrCommon();
  }

  private double rareOrCommon() {
    return StrictMath.pow((double) span, -random.nextDouble());
  }

  /**
   * What to do before the next delivery, if anything.
   *
   * @param newStep in lock-step, that delivery is the first of its step
   */
  @Nullable Event beforeDelivery(boolean newStep) {
    if (world.pendingTimers() == 0) {
      return null;
    } else if (world.isEarly()) {
      // Timers that fire together make rivals in one term.
      boolean together = storm.isOn() && justFired;
      return random.nextDouble() < (together ? 0.5 : earlyChance) ? early() : null;
    } else if (world.readyTimers() > 0
        && (lockstep ? ++deliveriesPastATimer > 4 * span : random.nextDouble() < tieChance)) {
      return fire();
    }
    long limit =
        delayed && (lockstep ? newStep : random.nextDouble() < waitChance) ? Clock.limit(world) : 0;
    return limit == 0 ? null : elapse(limit, true);
  }

  /**
   * What to do while a timer runs and nothing is in flight. Null once the early timeouts are used
   * up.
   *
   * @param open a start or a fault may yet come, perhaps between two timers
   */
  @Nullable Event whenSilent(boolean open) {
    if (world.isEarly()) {
      return early();
    }
    long limit = Clock.limit(world);
    return limit == 0 || (world.readyTimers() > 0 && !lockstep && random.nextBoolean())
        ? fire()
        : elapse(limit, open);
  }

  private @Nullable Event early() {
    if (storm.isOn()) {
      return fire();
    } else if (earlyLeft == 0) {
      return null;
    }
    earlyLeft--;
    return fire();
  }

  private Event fire() {
    deliveriesPastATimer = 0;
    List<Event.Timeout> timeouts = Clock.timeouts(world);
    return timeouts.get(
        lockstep && !(storm.isOn() && world.isEarly()) ? 0 : random.nextInt(timeouts.size()));
  }

  /** Mostly to one end of what is allowed, where the races are. */
  private Event elapse(long limit, boolean open) {
    long soonest = Clock.soonest(world);
    return new Event.Elapse(
        lockstep
            ? limit
            : switch (random.nextInt(4)) {
              case 0 -> open ? 1 + random.nextLong(limit) : limit;
              case 1 -> limit;
              default -> soonest == 0 ? limit : Math.min(limit, soonest);
            });
  }

  /** Takes note of what an event did. */
  void after(Outcome outcome) {
    Event event = outcome.event();
    Reaction reaction = outcome.reaction();
    justFired = event instanceof Event.Timeout;
    if (event instanceof Event.Elapse || event instanceof Event.NextRound) {
      quietMoments++;
      quietTicks =
          event instanceof Event.Elapse elapse
              ? Math.min(Long.MAX_VALUE / 2, quietTicks + elapse.ticks())
              : quietTicks;
    } else if (reaction == null || event instanceof Event.Start || unsettles(reaction)) {
      wavering.clear();
      quietMoments = 0;
      quietTicks = 0;
    }
    for (int index = 0; reaction != null && index < reaction.settings().size(); index++) {
      longest =
          Math.max(
              longest,
              world
                  .configuration()
                  .conditions()
                  .timing()
                  .slowest(reaction.settings().get(index).max()));
    }
  }

  /** Under a quorum, a minority may change its mind for ever. */
  private boolean unsettles(Reaction reaction) {
    Configuration configuration = world.configuration();
    int node = reaction.after().node();
    if (!reaction.changesOpinion() || !configuration.spec().quorum()) {
      return reaction.changesOpinion();
    } else if (!configuration.spec().hasTerms()) {
      return configuration.properties().anyLiveness()
          && !new Quorum(world).leftOut().contains(node);
    }
    if (!reaction.before().state().leader().equals(reaction.after().state().leader())) {
      wavering.add(node);
    }
    return configuration.properties().judgesTerms() && !new Quorum(world).isMetWithout(wavering);
  }

  /** How often time has moved on since an opinion last changed, a node started or a fault came. */
  long quietMoments() {
    return quietMoments;
  }

  /** Whether the opinions are right, and have lasted long enough for the run to end. */
  boolean hasSettled() {
    boolean lasted =
        world.pendingTimers() > 0
            ? quietTicks / QUIET_PERIODS >= Math.max(1, longest)
            : quietMoments >= QUIET_PERIODS + 4L * world.configuration().nodes();
    return (lasted || quietMoments >= MOST_QUIET_MOMENTS)
        && world.awaitedStarts() == 0
        && new Referee(world).settled() == null;
  }
}
