package hustings.verify.simulate;

import hustings.model.network.Budget;
import hustings.model.network.Configuration;
import hustings.verify.Engine;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.trace.Trace;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Searches seeded runs of a configuration for a counterexample, and shrinks the shortest that it
 * finds. It varies the link speeds, the starters and the faults, as far as the conditions allow.
 * The same hunt always gives the same answer, and that is never {@code holds}.
 */
public final class Hunter implements Engine {
  public static final String NAME = "hunt";

  /** After a first find, this many more runs may turn up a shorter one. */
  private static final int RUNS_FOR_A_SHORTER_ONE = 300;

  /** A counterexample this short is not worth trying to beat. */
  private static final int SHORT_ENOUGH = 8;

  private final int mostRuns;
  private final long mostEvents;
  private final long seed;

  /** A hunt of a few seconds at most. */
  public Hunter() {
    this(10_000, 4_000_000, 1);
  }

  /** A hunt that ends after so many runs, or so many events in all. */
  public Hunter(int mostRuns, long mostEvents, long seed) {
    this.mostRuns = mostRuns;
    this.mostEvents = mostEvents;
    this.seed = seed;
  }

  @Override
  public Result check(Configuration configuration, Limits limits) {
    SplittableRandom random = new SplittableRandom(seed);
    Trace shortest = null;
    Reason obstacle = null;
    int lastRun = mostRuns;
    int runs = 0;
    long events = 0;
    Map<Figure, Long> witnesses = new LinkedHashMap<>();
    while (runs < lastRun && events < mostEvents && !limits.isOutOfTime()) {
      Run run =
          simulator(configuration, runs++, random)
              .limits(limits.withProgress(Progress.SILENT))
              .maxEvents(shortest == null ? mostEvents : 2L * shortest.events().size())
              .run();
      // Setting up a large network takes time too, however short the run.
      events += run.events() + configuration.nodes() / 4;
      limits.progress().report("runs", runs, Progress.UNKNOWN);
      obstacle = obstacle == null ? run.why() : obstacle;
      run.witnesses().forEach((figure, seen) -> witnesses.merge(figure, seen, figure::combine));
      Trace found = run.trace();
      if (found != null && (shortest == null || found.events().size() < shortest.events().size())) {
        shortest = found;
        int more = found.events().size() <= SHORT_ENOUGH ? 0 : RUNS_FOR_A_SHORTER_ONE;
        lastRun = Math.min(lastRun, runs + more);
      }
    }
    Result result =
        shortest == null
            ? Result.inconclusive(NAME, configuration, nothingFound(runs, obstacle, limits))
            : violated(configuration, shortest, limits);
    return result.with(Figure.RUNS, runs).withWitnesses(witnesses);
  }

  private static Simulator simulator(
      Configuration configuration, int run, SplittableRandom random) {
    long runSeed = random.nextLong();
    Schedule schedule =
        switch (run % 7) {
          case 0 -> Schedule.lockstep(runSeed);
          case 3 -> Schedule.random(runSeed);
          default -> Schedule.skewed(runSeed);
        };
    Budget budget = configuration.conditions().budget();
    Configuration tried =
        budget.isSpent() || random.nextBoolean()
            ? configuration
            : configuration.with(configuration.conditions().with(part(budget, random)));
    Simulator simulator = new Simulator(tried).schedule(schedule);
    // Otherwise the seed decides, and mostly on many.
    return run % 3 == 2 ? simulator : simulator.starters(1 + run % 3);
  }

  /** Some failures need a fault of one kind, and are hidden by the others. */
  private static Budget part(Budget budget, SplittableRandom random) {
    return Budget.of(kind -> random.nextInt(Math.min(budget.get(kind), 8) + 1));
  }

  private static Result violated(Configuration configuration, Trace found, Limits limits) {
    // The run may have had a smaller budget than the scope has.
    Trace inScope = new Trace(configuration, found.events(), found.loopStart(), found.violation());
    return Shrinker.shrink(inScope, limits).result(NAME);
  }

  private static Reason nothingFound(int runs, @Nullable Reason obstacle, Limits limits) {
    String words =
        (limits.isOutOfTime() ? "time ran out, and " : "")
            + runs
            + " seeded runs found no counterexample, which proves nothing about other schedules";
    return obstacle == null ? Reason.of(words) : obstacle.between(words + "; in one of them, ", "");
  }
}
