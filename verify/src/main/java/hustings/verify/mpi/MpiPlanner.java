package hustings.verify.mpi;

import hustings.model.network.Configuration;
import hustings.model.network.CutOffException;
import hustings.model.network.Violation;
import hustings.verify.Engine;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.explore.Explorer;
import hustings.verify.mpi.RankHistory.Launch;
import hustings.verify.mpi.RankHistory.Stop;
import hustings.verify.scope.NetworkList;
import hustings.verify.scope.Plan;
import hustings.verify.scope.ScopeOptions;
import hustings.verify.scope.Sweep;
import hustings.verify.simulate.Hunter;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Simulator;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the numbers of ranks where the user gives none: those that the program is written for.
 */
public final class MpiPlanner {
  private static final int USUAL_RANKS = 6;
  private static final int MOST_RANKS = 16;

  /** A job that takes more is the last to be covered, since the next takes many times as much. */
  private static final long STATES_TO_GO_ON = 20_000;

  private static final int WORK_TO_GO_ON = 3000;

  /** A search that takes more is given up for samples. */
  private static final long MOST_STATES = 150_000;

  private static final int MOST_WORK = 30_000;
  private static final int WORK_FOR_SAMPLES = 15_000;
  private static final int MOST_RUNS = 50;
  private static final int RUNS_FOR_A_SAMPLE = 10;
  private static final Pattern ADDRESS = Pattern.compile("the rank (\\d{1,9})");

  private final MpiAlgorithm algorithm;
  private final RankProcesses processes;
  private final MpiChecks checks;

  public MpiPlanner(MpiChecks checks) {
    algorithm = checks.algorithm();
    processes = algorithm.processes;
    this.checks = checks;
  }

  /** Covers each size while that is affordable, and leaves the rest to samples. */
  public Plan plan(ScopeOptions options, Limits limits) {
    List<Plan.Stage> stages = new ArrayList<>();
    List<Sweep> samples = new ArrayList<>();
    List<Integer> covered = new ArrayList<>();
    boolean affordable = true;
    for (int size : sizes(options)) {
      Sweep sweep = sweep(options, List.of(size));
      long before = processes.work();
      List<Result> results = affordable ? searched(sweep, limits) : List.of();
      if (results.isEmpty()) {
        affordable = false;
        if (!stages.isEmpty()) {
          samples.addAll(
              Collections.nCopies(
                  Math.max(1, affordableRuns(sweep.get(0)) / RUNS_FOR_A_SAMPLE), sweep));
          continue;
        }
        results = each(sweep, checks.around(this::sampled), limits);
      }
      stages.add(new Plan.Stage(sweep, false, results));
      covered.add(size);
      if (!results.stream().allMatch(MpiChecks::isGood)) {
        break;
      }
      long seeds = Math.max(1, results.get(0).count(MpiChecks.SEEDS));
      affordable &=
          results.get(0).count(Figure.STATES) <= STATES_TO_GO_ON * seeds
              && processes.work() - before <= WORK_TO_GO_ON * seeds;
    }
    return new Plan(sweep(options, covered).scope(), stages, samples);
  }

  /** The result of each configuration, or none if that costs too much. */
  private List<Result> searched(Sweep sweep, Limits limits) {
    boolean ourLimit = limits.maxStates() == Long.MAX_VALUE;
    processes.allow(ourLimit ? MOST_WORK : Integer.MAX_VALUE);
    List<Result> results =
        each(
            sweep,
            checks.around(new Explorer()),
            ourLimit ? limits.withMaxStates(MOST_STATES) : limits);
    boolean spent = processes.isSpent();
    processes.allow(Integer.MAX_VALUE);
    boolean cutOff =
        results.stream().noneMatch(result -> result.verdict() == Verdict.VIOLATED)
            && (spent || results.stream().anyMatch(result -> result.reached(Reason.Limit.STATES)));
    return ourLimit && cutOff ? List.of() : results;
  }

  private static List<Result> each(Sweep sweep, Engine engine, Limits limits) {
    return LongStream.range(0, sweep.size())
        .mapToObj(index -> engine.check(sweep.get(index), limits))
        .toList();
  }

  /** Judged by what one run costs. */
  private int affordableRuns(Configuration configuration) {
    long before = processes.work();
    try {
      Run unused = new Simulator(configuration).schedule(Schedule.skewed(1)).run();
    } catch (CutOffException e) {
      return 1;
    }
    long each = Math.max(1, processes.work() - before);
    return (int) Math.max(2, Math.min(MOST_RUNS, WORK_FOR_SAMPLES / each));
  }

  private Result sampled(Configuration configuration, Limits limits) {
    int runs = Math.max(RUNS_FOR_A_SAMPLE, affordableRuns(configuration));
    Result hunt = new Hunter(runs, 200_000, 1).check(configuration, limits);
    // A hunt ends early if time runs out, or if a run does not end.
    return hunt.verdict() != Verdict.INCONCLUSIVE || hunt.count(Figure.RUNS) < runs
        ? hunt
        : Result.of(Verdict.PASSED, hunt.engine(), hunt.asked())
            .with(Figure.RUNS, hunt.count(Figure.RUNS))
            .withNote(
                "a brief search was cut off, so this is a sample; --topology %s searches to the end"
                    .formatted(configuration.topology().name()));
  }

  private Sweep sweep(ScopeOptions options, List<Integer> sizes) {
    return new ScopeOptions(
            networks(sizes), options.ids(), options.conditions(), options.each(), true)
        .sweep(algorithm);
  }

  /** In MPI any rank may send to any other. */
  public static NetworkList networks(List<Integer> sizes) {
    int first = sizes.get(0);
    boolean isRange =
        sizes.size() > 1
            && sizes.equals(IntStream.range(first, first + sizes.size()).boxed().toList());
    return isRange
        ? NetworkList.of("complete:" + first + ".." + (first + sizes.size() - 1))
        : NetworkList.of(sizes.stream().map(size -> "complete:" + size).toArray(String[]::new));
  }

  /** The sizes to check, judged by what the ranks do before they first wait. */
  private List<Integer> sizes(ScopeOptions options) {
    List<Integer> fitting = new ArrayList<>();
    NavigableMap<Integer, String> unfit = new TreeMap<>();
    // A table of neighbours names ranks that a smaller job lacks, and has no row for a larger one.
    boolean hasTable = false;
    for (int size = 2; size <= (fitting.isEmpty() ? MOST_RANKS : USUAL_RANKS); size++) {
      RankHistory refusal =
          refusal(size, fitting.isEmpty() ? size : fitting.get(fitting.size() - 1));
      if (refusal != null) {
        String what = Objects.requireNonNullElse(refusal.failure(), "ends at once");
        unfit.put(size, "rank " + refusal.launch.rank() + " " + what);
        if (refusal.stop == Stop.MISADDRESSED && size > 2) {
          hasTable = true;
          fitting.clear();
        }
      } else if (fitting.isEmpty() && lacksInitiator(sweep(options, List.of(size)).get(0))) {
        unfit.put(size, "no rank begins the election");
      } else if (hasTable) {
        fitting.add(keepsLastRankApart(size) ? size + 1 : size);
        break;
      } else {
        fitting.add(size);
      }
    }
    if (fitting.isEmpty()) {
      return IntStream.rangeClosed(2, USUAL_RANKS).boxed().toList();
    } else if (!unfit.isEmpty()) {
      checks.note(
          "other sizes were left out, since the program is not written for them: with %d ranks, %s; --topology complete:N checks any size"
              .formatted(unfit.firstKey(), unfit.firstEntry().getValue()));
    }
    return fitting;
  }

  /**
   * A rank that shows that the program is not meant for a size, if there is one.
   *
   * @param fits the largest size that has been seen to fit, or else this one
   */
  private @Nullable RankHistory refusal(int size, int fits) {
    boolean allIdle = true;
    for (int rank = 0; rank < size; rank++) {
      RankHistory begun = processes.launch(new Launch(rank, size, 0));
      Matcher address = ADDRESS.matcher(begun.why);
      // Once some size fits, a send to just past the last rank is more likely a mistake.
      boolean refuses =
          begun.stop == Stop.MISADDRESSED
              ? fits == size || (address.find() && Integer.parseInt(address.group(1)) > size)
              : (rank >= fits
                      && (begun.stop == Stop.OUTGROWN
                          || (begun.signal() == RankHistory.SEGMENTATION_FAULT && isIdle(begun))))
                  || (rank == 0 && begun.failure() != null && isIdle(begun));
      if (refuses) {
        return begun;
      }
      allIdle &= isIdle(begun);
    }
    return allIdle ? processes.launch(new Launch(0, size, 0)) : null;
  }

  /** Whether all wait for a rank that the job lacks, such as one that an argument names. */
  private boolean lacksInitiator(Configuration configuration) {
    Trace trace = new Simulator(configuration).maxEvents(10L * configuration.nodes()).run().trace();
    Violation violation = trace == null ? null : trace.violation();
    return violation != null
        && violation.detail().startsWith(JobEnding.DEADLOCK)
        && !processes.draws
        && !processes.hasSent(configuration.nodes());
  }

  /** Whether the last rank is outside the table, as one that collects the results is. */
  private boolean keepsLastRankApart(int size) {
    BiPredicate<Integer, Integer> sends =
        (rank, of) -> !processes.launch(new Launch(rank, of, 0)).sends.isEmpty();
    return !sends.test(size - 1, size)
        && sends.test(size - 1, size + 1)
        && !sends.test(size, size + 1);
  }

  private static boolean isIdle(RankHistory begun) {
    return begun.hasEnded() && begun.sends.isEmpty() && begun.named.isEmpty();
  }
}
