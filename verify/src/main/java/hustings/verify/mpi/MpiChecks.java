package hustings.verify.mpi;

import static java.util.function.Predicate.not;

import hustings.model.InvalidInputException;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.CutOffException;
import hustings.model.network.Selection;
import hustings.model.network.Violation;
import hustings.verify.Engine;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.jpf.JpfEngine;
import hustings.verify.program.ExternalChecks;
import hustings.verify.prove.Prover;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * What an MPI program adds to an engine's work: more seeds if it draws, and what a result is worth.
 */
public final class MpiChecks implements ExternalChecks {
  static final Figure SEEDS = Figure.total("seeds");

  private static final int MOST_SEEDS = 16;
  private static final int FEWEST_SEEDS = 2;

  /** What the seeds of one job may cost together. */
  private static final long STATES_FOR_SEEDS = 40_000;

  private static final int WORK_FOR_SEEDS = 6000;

  private final MpiAlgorithm algorithm;
  private final RankProcesses processes;
  private final List<String> notes = new CopyOnWriteArrayList<>();

  public MpiChecks(MpiAlgorithm algorithm) {
    this.algorithm = algorithm;
    processes = algorithm.processes;
  }

  public MpiAlgorithm algorithm() {
    return algorithm;
  }

  /** Adds to the last result, whatever it is. */
  void note(String note) {
    notes.add(note);
  }

  @Override
  public Engine around(Engine engine) {
    if (engine instanceof JpfEngine || engine instanceof Prover) {
      throw new InvalidInputException(
          "that engine cannot run an MPI program; try --engine explore");
    }
    return (configuration, limits) -> {
      try {
        return spotCheck(check(engine, configuration, limits));
      } catch (CutOffException e) {
        return Result.inconclusive("program", configuration, String.valueOf(e.getMessage()));
      }
    };
  }

  private Result check(Engine engine, Configuration first, Limits limits) {
    long before = processes.work();
    Result all = checkOne(engine, first, limits);
    Selection asked = first.conditions().selection();
    if (!processes.draws || !asked.settings().isEmpty() || !isGood(all)) {
      return all;
    }
    long affordable =
        Math.min(
            STATES_FOR_SEEDS / Math.max(1, all.count(Figure.STATES)),
            WORK_FOR_SEEDS / Math.max(1, processes.work() - before));
    long seeds =
        all.verdict() == Verdict.HOLDS
            ? Math.max(FEWEST_SEEDS, Math.min(MOST_SEEDS, affordable))
            : FEWEST_SEEDS;
    for (int seed = 1; seed < seeds; seed++) {
      Conditions seeded = first.conditions().with(asked.set(MpiAlgorithm.SEED, seed));
      Result result = checkOne(engine, first.with(seeded), limits);
      if (!isGood(result)) {
        return result;
      }
      for (Map.Entry<Figure, Long> count : result.counts().entrySet()) {
        Figure figure = count.getKey();
        all = all.with(figure, figure.combine(all.count(figure), count.getValue()));
      }
      all = all.withNotes(result.notes().stream().filter(not(all.notes()::contains)).toList());
    }
    return all.with(SEEDS, seeds);
  }

  private Result checkOne(Engine engine, Configuration configuration, Limits limits) {
    Result result = engine.check(configuration, limits);
    long seed = seed(configuration);
    if (result.verdict() == Verdict.VIOLATED
        || (isGood(result) && (seed == 0 || !processes.draws))) {
      processes.audit(configuration.nodes(), seed);
    }
    return isGood(result) && algorithm.endings.elected(configuration.nodes(), seed).size() > 1
        ? result.withNote(
            "who is elected depends on the order of messages; --winner max or min makes that a violation")
        : result;
  }

  private static long seed(Configuration configuration) {
    return configuration.parameters().getOrDefault(MpiAlgorithm.SEED, 0L);
  }

  static boolean isGood(Result result) {
    return result.verdict() == Verdict.HOLDS || result.verdict() == Verdict.PASSED;
  }

  @Override
  public Result spotCheck(Result result) {
    Violation violation = result.violation();
    List<String> lines = processes.someLines();
    if (violation == null
        || !violation.detail().equals(JobEnding.NOBODY_NAMED)
        || processes.matched
        || lines.isEmpty()) {
      return result;
    }
    return Result.of(Verdict.INCONCLUSIVE, result.engine(), result.asked())
        .withReason(
            "--leader-pattern '%s' matches nothing that the program prints, such as '%s'"
                .formatted(algorithm.leaderPattern(), String.join("', '", lines)));
  }

  @Override
  public Result conclude(Result found) {
    Result result = spotCheck(found).withNotes(notes);
    Trace trace = result.trace();
    if (!processes.draws || result.count(SEEDS) > 0) {
      String seeds = processes.draws ? "; some seeds" : "";
      result = result.withScope(result.scope().replaceFirst("; seed=0$", seeds));
    }
    if (processes.draws && trace != null) {
      return result.withNote(
          "the program draws random numbers, and these are those of --set seed="
              + seed(trace.configuration()));
    } else if (!isGood(result)) {
      return result;
    }
    List<String> doubts = new ArrayList<>();
    if (processes.draws) {
      doubts.add("only some values of the program's random numbers were tried, which is no proof");
    }
    if (processes.timesOut) {
      doubts.add(
          "each message was taken to come at the first poll, before any timeout, which is no proof");
    }
    if (processes.closedLoop) {
      doubts.add("a rank that kept to a loop for long was taken to stay in it, which is no proof");
    }
    return doubts.isEmpty() ? result : result.withVerdict(Verdict.PASSED).withNotes(doubts);
  }
}
