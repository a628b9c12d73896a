package hustings.verify.mpi;

import static java.util.stream.Collectors.joining;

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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Chooses the numbers of ranks where the user gives none: those that the program is written for.
 */
public final class MpiPlanner {
  private static final int USUAL_RANKS = 6;
  private static final int MOST_RANKS = 16;

  /** Jobs up to this size are covered whatever that costs, as is the first. */
  private static final int REQUIRED_RANKS = 3;

  /** A job that takes more is the last to be covered, since the next takes many times as much. */
  private static final long STATES_TO_GO_ON = 20_000;

  private static final int QUESTIONS_TO_GO_ON = 400;
  private static final long MOST_STATES = 150_000;

  private final MpiAlgorithm algorithm;
  private final MpiChecks checks;

  public MpiPlanner(MpiChecks checks) {
    algorithm = checks.algorithm();
    this.checks = checks;
  }

  /** Covers each size while that is affordable, and leaves the rest to samples. */
  public Plan plan(ScopeOptions options, Engine engine, Limits limits) {
    List<Plan.Stage> stages = new ArrayList<>();
    List<Sweep> samples = new ArrayList<>();
    List<Integer> covered = new ArrayList<>();
    boolean affordable = true;
    for (int size : sizes()) {
      Sweep sweep = sweep(options, List.of(size));
      boolean required = stages.isEmpty() || size <= REQUIRED_RANKS;
      List<Result> results = new ArrayList<>();
      int before = algorithm.processes.histories();
      for (int index = 0; index < sweep.size() && (required || affordable); index++) {
        Result result =
            checks
                .around(required ? engine : new Explorer())
                .check(
                    sweep.get(index),
                    required
                        ? limits
                        : limits.withMaxStates(Math.min(MOST_STATES, limits.maxStates())));
        affordable = required || !result.reached(Reason.Limit.STATES);
        results.add(result);
      }
      if (!required && !affordable) {
        samples.add(sweep);
        continue;
      }
      stages.add(new Plan.Stage(sweep, false, results));
      covered.add(size);
      if (results.stream().anyMatch(result -> result.verdict() != Verdict.HOLDS)) {
        break;
      }
      long seeds = Math.max(1, results.get(0).count(MpiChecks.SEEDS));
      affordable =
          results.get(0).count(Figure.STATES) <= STATES_TO_GO_ON * seeds
              && algorithm.processes.histories() - before
                  <= QUESTIONS_TO_GO_ON * Math.min(seeds, 4);
    }
    return new Plan(sweep(options, covered).scope(), stages, samples);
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
  private List<Integer> sizes() {
    List<Integer> usual = IntStream.rangeClosed(2, USUAL_RANKS).boxed().toList();
    List<Integer> fitting = new ArrayList<>();
    Map<Integer, String> unfit = new TreeMap<>();
    // A table of neighbours names ranks that a smaller job lacks, and has no row for a larger one.
    boolean hasTable = false;
    for (int size = 2; size <= (fitting.isEmpty() ? MOST_RANKS : USUAL_RANKS); size++) {
      List<RankHistory> ranks = new ArrayList<>();
      String objection = null;
      for (int rank = 0; rank < size && objection == null; rank++) {
        RankHistory begun = algorithm.processes.launch(new Launch(rank, size, 0));
        ranks.add(begun);
        boolean misaddresses = begun.stop == Stop.MISADDRESSED && fitting.isEmpty();
        hasTable |= misaddresses && size > 2;
        if (misaddresses
            || (begun.stop == Stop.OUTGROWN
                && !fitting.isEmpty()
                && rank >= fitting.get(fitting.size() - 1))
            || (rank == 0
                && begun.failure() != null
                && begun.stop != Stop.MISADDRESSED
                && isIdle(begun))) {
          objection = "rank " + rank + " " + begun.failure();
        }
      }
      if (objection == null && ranks.stream().allMatch(MpiPlanner::isIdle)) {
        objection = "every rank ends at once";
      }
      if (objection != null) {
        unfit.put(size, objection);
      } else if (fitting.add(size) && hasTable) {
        break;
      }
    }
    if (fitting.isEmpty()) {
      return usual;
    }
    unfit.entrySet().stream()
        .findFirst()
        .ifPresent(
            first ->
                checks.note(
                    "the program seems not to be written for jobs of %s ranks, which were left out: with %d, %s; --topology complete:N checks any size"
                        .formatted(
                            unfit.keySet().stream().map(String::valueOf).collect(joining(", ")),
                            first.getKey(),
                            first.getValue())));
    return fitting;
  }

  private static boolean isIdle(RankHistory begun) {
    return begun.hasEnded() && begun.sends.isEmpty() && begun.named.isEmpty();
  }
}
