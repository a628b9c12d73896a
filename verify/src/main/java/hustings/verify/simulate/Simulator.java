package hustings.verify.simulate;

import hustings.model.InvalidInputException;
import hustings.model.network.Budget;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Execution;
import hustings.model.network.World;
import hustings.verify.Limits;
import hustings.verify.trace.Replay;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs one execution under the shared semantics, and judges it as it goes. The same settings always
 * give the same run.
 *
 * <pre>{@code
 * Run run = new Simulator(configuration).schedule(Schedule.skewed(7)).run();
 * }</pre>
 *
 * <p>Unless a script says otherwise, the seed decides who starts where nobody has to (at least one
 * node does, unless a fault has woken them all), and when the fault budget is spent.
 */
public final class Simulator {
  /** The most events that a trace may have. */
  public static final int LONGEST_TRACE = 20_000_000;

  static final String NOT_REPEATABLE =
      "the run did not go the same way when it was repeated, so some handler is not deterministic";

  /** A longer run keeps no events, and is played again if its trace is needed. */
  private static final int MOST_EVENTS_KEPT = 100_000;

  private final Configuration configuration;
  private Schedule schedule = Schedule.LOCKSTEP;
  private List<ScriptedEvent> script = List.of();
  private Budget seeded;
  private int starters = OptionalStarts.SOME;
  private Observer observer = Observer.NONE;
  private Limits limits = Limits.none();
  private long maxEvents = Long.MAX_VALUE;
  private boolean patient;
  private boolean traced;
  private boolean cutsHeal;

  public Simulator(Configuration configuration) {
    this.configuration = configuration;
    seeded = configuration.conditions().budget();
  }

  /** The default is lock-step. */
  public Simulator schedule(Schedule chosen) {
    schedule = chosen;
    return this;
  }

  /**
   * Plays these faults in place of seeded ones, and any starts among them in place of seeded
   * starts. A cue that the rules or the budget do not allow is passed over: see {@link
   * Run#skipped}.
   */
  public Simulator script(List<ScriptedEvent> cues) {
    script = cues.stream().sorted(Comparator.comparingLong(ScriptedEvent::step)).toList();
    seeded = Budget.NONE;
    return this;
  }

  /** After {@link #script}, still loses and duplicates messages at seeded moments. */
  public Simulator withSeededLosses() {
    Budget budget = configuration.conditions().budget();
    seeded = Budget.of(kind -> kind.isStructural() ? 0 : budget.get(kind));
    return this;
  }

  /**
   * Heals every seeded cut before the calm. Otherwise the seed decides whether the last ones stay.
   */
  public Simulator healingCuts() {
    cutsHeal = true;
    return this;
  }

  /** Where nobody has to start, up to this many do. */
  public Simulator starters(int count) {
    starters = Math.max(1, count);
    return this;
  }

  public Simulator observer(Observer watching) {
    observer = watching;
    return this;
  }

  /** Of the limits, a run heeds the deadline and reports progress. */
  public Simulator limits(Limits chosen) {
    limits = chosen;
    return this;
  }

  /**
   * Lets a run go on far past what the network's size could explain, which it otherwise does not.
   */
  public Simulator patient() {
    patient = true;
    return this;
  }

  /** Cuts off a longer run. */
  public Simulator maxEvents(long count) {
    maxEvents = count;
    return this;
  }

  /** Gives the run a trace even if nothing goes wrong. */
  public Simulator traced() {
    traced = true;
    return this;
  }

  public Run run() {
    RunPlan plan = new RunPlan(schedule, script, starters, Budget.NONE, 0, cutsHeal);
    if (SimulatedStorm.appliesTo(configuration)) {
      plan = plan.withSeeded(seeded, 0);
    } else if (!seeded.isSpent()) {
      // Faults can be spread over a run only once its length is known.
      plan =
          plan.withSeeded(
              seeded, execution(plan, limits).play(Observer.NONE, 0).eventsThatMatter());
    }
    RunLoop execution =
        execution(plan, limits).play(observer, traced ? LONGEST_TRACE : MOST_EVENTS_KEPT);
    String broken = execution.broken();
    if (!traced && broken == null) {
      return execution.report(schedule, null, null);
    } else if (execution.events() > LONGEST_TRACE) {
      String tooLong = "the run is past the limit for a trace, " + LONGEST_TRACE + " events";
      return execution.report(
          schedule, null, broken == null ? tooLong : broken + "; but " + tooLong);
    }
    // The second playing must get as far as the first, so it has no deadline.
    RunLoop whole =
        execution.kept() == null
            ? execution(plan, Limits.none()).play(Observer.NONE, LONGEST_TRACE)
            : execution;
    return replayed(execution, whole.kept(), (int) whole.loopStart());
  }

  private Run replayed(RunLoop execution, @Nullable List<Event> events, int loopStart) {
    try {
      return events == null
          ? execution.report(schedule, null, NOT_REPEATABLE)
          : execution.report(schedule, Replay.run(configuration, events, loopStart), null);
    } catch (InvalidInputException e) {
      return execution.report(schedule, null, NOT_REPEATABLE + ": " + e.getMessage());
    }
  }

  private RunLoop execution(RunPlan plan, Limits within) {
    Execution execution = new Execution(configuration);
    World world = execution.world();
    return new RunLoop(
        execution,
        new Scheduler(world, plan),
        new RunLimits(world, execution.counter(), within, maxEvents, patient));
  }
}
