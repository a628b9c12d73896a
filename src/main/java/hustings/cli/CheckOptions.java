package hustings.cli;

import hustings.model.Algorithm;
import hustings.verify.Limits;
import hustings.verify.auto.Engines;
import hustings.verify.request.CheckJob;
import hustings.verify.sweep.Job;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * What to check and with which engine: the options that {@code check} and a suite's entries share.
 */
public final class CheckOptions {
  @Mixin private NetworkOptions network;

  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description = "auto (default), explore, prove or jpf.")
  private Engines engine = Engines.AUTO;

  public Job job(Subject subject, Limits limits, @Nullable Path jpfHome) {
    Algorithm<?, ?> algorithm = subject.algorithm();
    return CheckJob.of(
        algorithm,
        subject.networks(),
        network.scope(algorithm),
        engine,
        jpfHome,
        subject::adapt,
        limits);
  }
}
