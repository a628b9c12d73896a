package hustings.verify.sweep;

import hustings.model.network.CutOffException;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.StuckException;
import hustings.verify.Verdict;
import hustings.verify.Watchdog;
import hustings.verify.WorkerPool;
import hustings.verify.trace.Waits;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs a job, or one shard of it. It reports the lowest item that fails and the figures up to it,
 * so the result is the same for any number of threads or shards.
 */
public final class JobRunner {
  private final Job job;
  private final Shard shard;
  private final long share;
  private final Limits limits;
  private final @Nullable ResultsFile file;
  private final Summary summary;

  /** Results by rank that wait for a slower, lower one. */
  private final Map<Long, Result> early = new HashMap<>();

  private long nextRank;
  private long resumed;
  private boolean stopping;

  private JobRunner(Job job, Shard shard, Limits limits, @Nullable ResultsFile file) {
    this.job = job;
    this.shard = shard;
    this.limits = limits;
    this.file = file;
    share = shard.share(job.size());
    summary = new Summary(job.unit(), share, shard.count() == 1);
  }

  public static Result run(Job job, Limits limits) {
    return run(job, limits, Shard.WHOLE, null);
  }

  /**
   * Runs a shard.
   *
   * @param results where each item's result is appended; what it already holds is not done again
   */
  public static Result run(Job job, Limits limits, Shard shard, @Nullable Path results) {
    if (results == null) {
      return new JobRunner(job, shard, limits, null).runAll();
    }
    try (ResultsFile file = ResultsFile.open(results, ResultsHeader.of(job, shard))) {
      return new JobRunner(job, shard, limits, file).runAll();
    }
  }

  private Result runAll() {
    // With items enough, one to a thread wastes less than threads sharing each.
    int workers = share >= 2L * limits.threads() ? limits.threads() : 1;
    Limits each = workers == 1 ? limits : limits.withThreads(1).withProgress(new Overall());
    String scope = (shard.count() == 1 ? "" : "shard " + shard + " of: ") + job.scope();
    try {
      return Watchdog.run(
          limits.deadline(),
          () -> {
            try (WorkerPool pool = new WorkerPool(workers)) {
              pool.forEach(workers, (worker, index) -> work(each));
            }
            return result(scope, Reason.OUT_OF_TIME);
          });
    } catch (StuckException e) {
      // A lower item may have failed meanwhile, and one thread would have stopped there.
      stop();
      return result(scope, Reason.of(String.valueOf(e.getMessage())));
    }
  }

  private synchronized Result result(String scope, Reason whyShort) {
    Result result = summary.result(scope, whyShort);
    return resumed == 0
        ? result
        : result.withNote(resumed + " " + job.unit() + " were read from the results file");
  }

  private void work(Limits each) {
    try {
      for (long rank = claim(); rank >= 0; rank = claim()) {
        long item = shard.item(rank);
        Result stored = file == null ? null : file.finished(item);
        Result result = stored == null ? runItem(item, each) : stored;
        if (file != null && stored == null) {
          file.append(item, result);
        }
        accept(rank, result, stored != null);
      }
    } finally {
      stop();
    }
  }

  /** An item that is cut off must not hide a violation in a later one. */
  private Result runItem(long item, Limits each) {
    try {
      Result result = job.run(item, each);
      return result.trace() == null ? result : result.withTrace(Waits.joined(result.trace()));
    } catch (CutOffException e) {
      return Result.of(Verdict.INCONCLUSIVE, "none", "number " + (item + 1))
          .withReason(String.valueOf(e.getMessage()));
    }
  }

  private synchronized long claim() {
    return stopping || nextRank == share || (nextRank > 0 && limits.isOutOfTime())
        ? -1
        : nextRank++;
  }

  private synchronized void stop() {
    stopping = true;
  }

  private synchronized void accept(long rank, Result result, boolean stored) {
    resumed += stored ? 1 : 0;
    stopping |= Summary.endsTheJob(result);
    early.put(rank, result);
    while (!summary.hasEnded() && early.containsKey(summary.seen())) {
      summary.add(early.remove(summary.seen()));
    }
    if (share > 1) {
      report();
    }
  }

  private synchronized long done() {
    return summary.seen() + early.size();
  }

  private void report() {
    limits.progress().report(job.unit(), done(), share);
  }

  /** Tells of the job as a whole while several items work, with a search that is under way. */
  private final class Overall implements Progress {
    @Override
    public void report(String unit, long done, long total) {
      JobRunner.this.report();
    }

    @Override
    public void report(Search search) {
      limits.progress().report(job.unit(), done(), share, search);
    }
  }
}
