package hustings.verify.program;

import hustings.model.InvalidInputException;
import hustings.model.network.Configuration;
import hustings.model.network.CutOffException;
import hustings.model.network.MessageCounter;
import hustings.model.network.Property;
import hustings.model.network.Violation;
import hustings.verify.Engine;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Scope;
import hustings.verify.Verdict;
import hustings.verify.jpf.JpfEngine;
import hustings.verify.prove.Prover;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Shrinker;
import hustings.verify.simulate.Simulator;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Step;
import hustings.verify.trace.Trace;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What checking a program adds to an engine's work. Engines list states, and so do not count
 * messages: the bound is tried in sampled runs.
 */
public final class ProgramChecks implements ExternalChecks {
  private static final int SAMPLED_RUNS = 4;
  private static final int SAMPLED_RUNS_FOR_A_BOUND = 12;
  private static final int STATES_FOR_A_SHORTER_TRACE = 20_000;

  private final ProgramAlgorithm program;
  private final boolean stored;

  public ProgramChecks(ProgramAlgorithm program) {
    this(program, false);
  }

  /**
   * Checks whose results may outlive the command.
   *
   * @param stored each result is kept as it comes, and so must have had the whole audit
   */
  public ProgramChecks(ProgramAlgorithm program, boolean stored) {
    this.program = program;
    this.stored = stored;
  }

  /**
   * The engine, with the runs that look for too many messages.
   *
   * @throws InvalidInputException if it is JPF, or if it is the prover and the program gives no
   *     state
   */
  @Override
  public Engine around(Engine engine) {
    if (engine instanceof JpfEngine) {
      throw new InvalidInputException("JPF cannot run an outside program; try --engine explore");
    } else if (engine instanceof Prover && !program.statesRepeat()) {
      throw new InvalidInputException(
          "--engine prove needs a program that gives its \"state\" in every reply; try --engine explore");
    }
    program.replies().refuseClock();
    return (configuration, limits) -> spotCheck(check(engine, configuration, limits));
  }

  /** Audits one result of many. */
  @Override
  public Result spotCheck(Result result) {
    Failures failures = program.failures();
    if (failures.any()) {
      if (result.trace() != null && failures.schedule() != null) {
        failures.requireNone();
      }
      // Another thread may still be on its way to a schedule.
      return Result.of(Verdict.INCONCLUSIVE, result.engine(), result.scope())
          .withReason("the program has failed elsewhere");
    } else if (result.verdict() == Verdict.INCONCLUSIVE) {
      return result;
    }
    program.replies().limit.decided();
    if (stored) {
      program.audit(result.trace());
    } else {
      program.spotCheck(result.trace());
    }
    return givenSamples(withShortTrace(result), stored).withNotes(program.trusted());
  }

  /** Audits the program, shortens a trace of too many messages, and says what was trusted. */
  @Override
  public Result conclude(Result found) {
    Result result = givenSamples(found, true);
    program.failures().requireNone();
    if (result.verdict() != Verdict.INCONCLUSIVE) {
      program.audit(result.trace());
    }
    List<String> trusted = program.trusted();
    Scope scope = result.asked();
    for (String clause : trusted) {
      scope = scope.and(clause);
    }
    return new Result(
            result.verdict(),
            result.engine(),
            scope,
            result.counts(),
            result.notes().stream().filter(note -> !trusted.contains(note)).toList(),
            withShortTrace(result).trace(),
            result.why())
        .withNotes(Audit.extent(result.trace()));
  }

  /**
   * What a result is worth if some coins were only samples. A value that was not tried might break
   * a property, or lead out of a loop in which chance has a part.
   *
   * @param last no other engine will be tried, whatever the verdict
   */
  private Result givenSamples(Result result, boolean last) {
    Trace trace = result.trace();
    if (!program.replies().sampled()) {
      return result;
    } else if (result.verdict() == Verdict.HOLDS && last) {
      return result
          .withVerdict(Verdict.PASSED)
          .withNote(
              "only some values of the program's random numbers were tried, which is no proof");
    } else if (trace != null && Replay.restsOnChance(trace)) {
      return new Result(
              Verdict.INCONCLUSIVE,
              result.engine(),
              result.asked(),
              result.counts(),
              result.notes(),
              null,
              null)
          .withReason(
              (trace.loops() ? "a loop" : "a run of rising terms")
                  + " breaks "
                  + Objects.requireNonNull(trace.violation()).property().label()
                  + " for the random numbers that were tried, but those are only samples, and another may lead out of it; draw from a small range of whole numbers, or give the timer a range");
    }
    return result;
  }

  private Result check(Engine engine, Configuration configuration, Limits limits) {
    program.replies().limit.allow(limits.maxStates());
    try {
      Result result = sampleAndCheck(engine, configuration, limits);
      return result.reached(Reason.Limit.STATES) && !program.statesRepeat()
          ? result.withNote(InputLimit.NO_STATE)
          : result;
    } catch (CutOffException e) {
      return Result.inconclusive("program", configuration, String.valueOf(e.getMessage()));
    }
  }

  private Result sampleAndCheck(Engine engine, Configuration configuration, Limits limits) {
    Trace sampled = sample(configuration, limits);
    if (sampled != null) {
      return breaksBound(sampled)
          ? Result.violated(Run.ENGINE, sampled)
          : shortest(sampled, engine, limits);
    }
    Result result = engine.check(configuration, limits);
    return result.verdict() == Verdict.HOLDS && program.spec().bound().isPresent()
        ? result.withNote("the message bound was kept in sampled runs, which is no proof")
        : result;
  }

  /** The engine's counterexample if it soon finds one, and otherwise the sampled one, shrunk. */
  private static Result shortest(Trace sampled, Engine engine, Limits limits) {
    Limits brief = limits.withMaxStates(Math.min(limits.maxStates(), STATES_FOR_A_SHORTER_TRACE));
    Result result = engine.check(sampled.configuration(), brief);
    return result.verdict() == Verdict.VIOLATED
        ? result
        : Result.violated(Run.ENGINE, Shrinker.shrink(sampled, limits).trace());
  }

  private static boolean breaksBound(Trace trace) {
    Violation violation = trace.violation();
    return violation != null && violation.property() == Property.BOUND;
  }

  /** Ends a trace of too many messages at the first one too many. */
  private static Result withShortTrace(Result result) {
    Trace trace = result.trace();
    if (trace == null || !breaksBound(trace)) {
      return result;
    }
    MessageCounter counter = new MessageCounter(trace.configuration());
    List<Step> steps = Replay.steps(trace);
    for (int index = 0; index < steps.size(); index++) {
      counter.count(steps.get(index).outcome());
      if (counter.violation(true) != null) {
        Trace shorter = Replay.run(trace.configuration(), trace.events().subList(0, index + 1));
        return shorter.violation() == null ? result : result.withTrace(shorter);
      }
    }
    return result;
  }

  private static @Nullable Trace sample(Configuration configuration, Limits limits) {
    int runs = configuration.spec().bound().isPresent() ? SAMPLED_RUNS_FOR_A_BOUND : SAMPLED_RUNS;
    for (int seed = 0; seed < runs && !limits.isOutOfTime(); seed++) {
      Run run;
      try {
        run =
            simulator(configuration, limits)
                .schedule(seed < 2 ? Schedule.lockstep(seed) : Schedule.skewed(seed))
                .starters(seed % 2 == 0 ? 1 : configuration.nodes())
                .run();
      } catch (CutOffException e) {
        // A search may still find a violation close by.
        return null;
      }
      if (run.trace() != null) {
        return run.trace();
      }
    }
    return null;
  }

  private static Simulator simulator(Configuration configuration, Limits limits) {
    return new Simulator(configuration).limits(limits.withProgress(Progress.SILENT));
  }
}
