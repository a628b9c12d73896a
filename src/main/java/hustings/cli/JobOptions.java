package hustings.cli;

import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.sweep.Job;
import hustings.verify.sweep.JobRunner;
import hustings.verify.sweep.Shard;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Splitting a sweep or campaign over machines, and resuming it. */
public final class JobOptions {
  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Do only share I of N, from 1. Join the --results files with 'merge'.")
  private @Nullable String shard;

  @Option(
      names = "--results",
      paramLabel = "FILE",
      description = "Append each result here as it comes, and resume from what is already there.")
  private @Nullable Path results;

  public Result run(Job job, Limits limits) {
    return JobRunner.run(job, limits, shard == null ? Shard.WHOLE : Shard.parse(shard), results);
  }
}
