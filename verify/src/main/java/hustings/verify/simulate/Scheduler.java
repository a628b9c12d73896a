package hustings.verify.simulate;

import hustings.model.network.Actor;
import hustings.model.network.Chance;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Globals;
import hustings.model.network.Input;
import hustings.model.network.Outcome;
import hustings.model.network.Referee;
import hustings.model.network.Rules;
import hustings.model.network.Starters;
import hustings.model.network.World;
import hustings.verify.trace.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Chooses each event of a run from those that the rules allow. Its steps only put deliveries in
 * order; the time that timers keep is the {@link SimulatedClock}.
 */
final class Scheduler {
  private final World world;
  private final boolean rounds;
  private final boolean lockstep;
  private final SplittableRandom random;
  private final DeliveryQueue queue;
  private final @Nullable OptionalStarts optionalStarts;
  private final @Nullable FaultInjector injector;
  private final Deque<ScriptedEvent> cues;
  private final List<ScriptedEvent> skipped = new ArrayList<>();
  private final long[] stepAtNode;
  private final SimulatedClock clock;
  private final SimulatedStorm storm;
  private final Chance chance;
  private boolean timeJustPassed;
  private boolean roundIsOwed;
  private boolean settled;
  private boolean atBound;

  /** How many events the bound on terms has forbidden. They too bring the next fault nearer. */
  private long forbidden;

  private int firstOwing;
  private int firstAwaited;

  /** How many more events an awaited start may be put off, so that no loop puts it off for ever. */
  private long delayLeft;

  private double now;
  private long step;
  private long latestStep;

  Scheduler(World world, RunPlan plan) {
    this.world = world;
    Configuration configuration = world.configuration();
    rounds = configuration.spec().rounds();
    lockstep = plan.schedule().isLockstep();
    cues = new ArrayDeque<>(plan.script());
    stepAtNode = new long[lockstep ? 0 : configuration.nodes()];
    // Each has a stream of its own, so a run is the fault-free one until its first fault.
    random = new SplittableRandom(plan.schedule().seed());
    queue = new DeliveryQueue(world, plan.schedule().kind(), random.split());
    SplittableRandom forFaults = random.split();
    storm = new SimulatedStorm(world, plan);
    injector = plan.seeded().isSpent() ? null : new FaultInjector(world, plan, storm, forFaults);
    boolean chooses = plan.starters() != 0;
    boolean scripted = cues.stream().anyMatch(cue -> cue.event() instanceof Event.Start);
    boolean free =
        configuration.conditions().starters().mode() == Starters.Mode.ANY
            || world.awaitedStarts() > 0;
    delayLeft = longestDelay();
    optionalStarts =
        chooses && !scripted && free ? new OptionalStarts(world, plan, random.split()) : null;
    SplittableRandom forTime = new SplittableRandom(~plan.schedule().seed());
    clock = new SimulatedClock(world, plan, storm, forTime.split());
    chance = (min, max) -> forTime.nextLong(min, max + 1);
  }

  /** The next event, after so many, or null when the run is over. */
  @Nullable Event next(long events) {
    for (long tries = longestDelay(); tries > 0 && !atBound; tries--) {
      Event chosen = choose(events + forbidden);
      Event admitted = chosen == null ? null : TermBound.admit(world, chosen, chance);
      if (chosen == null || admitted != null) {
        return admitted;
      }
      forbidden++;
      atBound = !storm.isOn();
      if (chosen instanceof Event.Deliver deliver && !world.configuration().conditions().lossy()) {
        // It is still in flight, and must arrive in the calm.
        Input item = Objects.requireNonNull(Step.item(world, deliver));
        queue.post(new Outcome.Posted(deliver.node(), deliver.port(), item), now, step);
      }
    }
    Event calm = atBound ? null : endStorm();
    calm = calm == null ? null : TermBound.admit(world, calm, chance);
    atBound = calm == null;
    return calm;
  }

  private @Nullable Event choose(long events) {
    step = latestStep;
    if (world.owedStarts() > 0) {
      while (world.actor(firstOwing).starting() != Actor.Starting.MUST) {
        firstOwing++;
      }
      return new Event.Start(firstOwing);
    } else if (world.globals().turn() != Globals.BETWEEN_ROUNDS) {
      return oneOf(Rules.turn(world));
    }
    Event event = events == 0 && injector != null ? injector.due(0) : null;
    if (event == null && optionalStarts != null) {
      event = optionalStarts.due(events);
    }
    if (event == null && injector != null) {
      event = injector.due(events);
    }
    if (event == null && world.awaitedStarts() > 0 && --delayLeft < 0 && cues.isEmpty()) {
      event = awaitedStart();
    }
    if (event == null && storm.isOn()) {
      boolean over =
          events >= storm.length()
              && cues.isEmpty()
              && world.awaitedStarts() == 0
              && (injector == null || injector.isDone());
      event = over ? endStorm() : storm.repeat();
    }
    if (event == null) {
      settled = timeJustPassed && clock.hasSettled();
      event = settled ? null : underWay();
    }
    event = event == null ? whenQuiet(events) : event;
    return event == null && (storm.isOn() || !settled) ? endStorm() : event;
  }

  /** The calm, where it takes an event to begin it. */
  private @Nullable Event endStorm() {
    storm.end();
    return Rules.allows(world, new Event.Calm()) ? new Event.Calm() : null;
  }

  /** Whether faults or lossy links are still at work, so that nothing is owed yet. */
  boolean isStormy() {
    return storm.isOn();
  }

  /** Whether the run ended because it could not go on within the bound on terms. */
  boolean isAtBound() {
    return atBound;
  }

  /** Tosses the coins and draws the delays. */
  Chance chance() {
    return chance;
  }

  /** Whether the run ended because its opinions had settled, although it could go on. */
  boolean hasSettled() {
    return settled;
  }

  SimulatedClock clock() {
    return clock;
  }

  /** The step of the event that was last chosen. */
  long step() {
    return step;
  }

  List<ScriptedEvent> skipped() {
    return List.copyOf(skipped);
  }

  /** Takes note of what the chosen event did. */
  void after(Outcome outcome) {
    clock.after(outcome);
    if (injector != null) {
      injector.after(outcome);
    }
    timeJustPassed =
        outcome.event() instanceof Event.Elapse || outcome.event() instanceof Event.Round;
    roundIsOwed =
        !(outcome.event() instanceof Event.NextRound)
            && (roundIsOwed || outcome.event() instanceof Event.Elapse);
    List<Outcome.Posted> posted = outcome.posted();
    for (int index = 0; index < posted.size() && !rounds; index++) {
      if (!storm.drops(posted.get(index))) {
        queue.post(posted.get(index), now, step);
      }
    }
    if (outcome.event().isStructural()) {
      firstOwing = 0;
      firstAwaited = 0;
    }
    boolean arrives = outcome.event().newcomer() >= 0;
    if (arrives && world.awaitedStarts() > 0) {
      delayLeft =
          lockstep ? 0 : (long) StrictMath.pow((double) longestDelay(), random.nextDouble()) - 1;
    }
  }

  private long longestDelay() {
    return 4 * RunLimits.span(world.configuration());
  }

  private Event awaitedStart() {
    while (world.actor(firstAwaited).starting() != Actor.Starting.WILL) {
      firstAwaited++;
    }
    return new Event.Start(firstAwaited);
  }

  private @Nullable Event underWay() {
    DeliveryQueue.Ticket first = queue.first();
    Event cued = cueBefore(first == null ? Math.floor(now) + 1 : first.time());
    Event timed = cued != null ? cued : timerEvent(first);
    if (timed != null) {
      return timed;
    } else if (first != null) {
      now = first.time();
      step = first.step();
      if (!lockstep) {
        int node = first.posted().node();
        step = Math.max(step, stepAtNode[node]);
        stepAtNode[node] = step;
      }
      latestStep = Math.max(latestStep, step);
      return queue.take();
    } else if (rounds && Rules.allows(world, new Event.NextRound())) {
      step = ++latestStep;
      now = (double) step;
      return new Event.NextRound();
    }
    return null;
  }

  private @Nullable Event timerEvent(DeliveryQueue.@Nullable Ticket first) {
    if (world.pendingTimers() == 0
        || (rounds
            && roundIsOwed
            && world.readyTimers() == 0
            && Rules.allows(world, new Event.NextRound()))) {
      return null;
    } else if (first != null || world.inFlight() > 0) {
      return clock.beforeDelivery(first != null && first.step() > latestStep);
    }
    return clock.whenSilent(optionalStarts != null || !world.globals().budget().isSpent());
  }

  private @Nullable Event whenQuiet(long events) {
    Event event = cueBefore(Double.POSITIVE_INFINITY);
    if (event == null && optionalStarts != null) {
      event = Referee.isEngaged(world) ? optionalStarts.overdue() : optionalStarts.anyone();
    }
    if (event == null && world.awaitedStarts() > 0) {
      event = awaitedStart();
    }
    return event == null && injector != null ? injector.onNetwork(events) : event;
  }

  private @Nullable Event cueBefore(double time) {
    while (!cues.isEmpty() && (double) cues.element().step() < time) {
      ScriptedEvent cue = cues.remove();
      if (Rules.allows(world, cue.event())) {
        now = Math.max(now, (double) cue.step());
        if (lockstep || rounds) {
          latestStep = Math.max(latestStep, cue.step());
          step = latestStep;
        }
        return cue.event();
      }
      skipped.add(cue);
    }
    return null;
  }

  private Event oneOf(List<? extends Event> events) {
    return events.get(lockstep ? 0 : random.nextInt(events.size()));
  }
}
