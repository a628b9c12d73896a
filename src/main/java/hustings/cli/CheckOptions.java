package hustings.cli;

import hustings.model.network.Starters;
import hustings.verify.Limits;
import hustings.verify.auto.Engines;
import hustings.verify.sweep.Job;
import hustings.verify.sweep.Sweep;
import hustings.verify.sweep.SweepJob;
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
    Sweep sweep = network.sweep(subject.algorithm(), Starters.ANY, subject.defaultIds());
    String method = engine + (limits.reduce() ? "" : " unreduced");
    return new SweepJob(sweep, subject.adapt(engine.create(jpfHome)), method);
  }
}
