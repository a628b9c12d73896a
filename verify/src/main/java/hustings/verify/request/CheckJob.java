package hustings.verify.request;

import com.fasterxml.jackson.databind.node.ArrayNode;
import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.network.Configuration;
import hustings.verify.Engine;
import hustings.verify.Figure;
import hustings.verify.Fingerprint;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Scope;
import hustings.verify.Verdict;
import hustings.verify.Watchdog;
import hustings.verify.auto.AutoEngine;
import hustings.verify.auto.Engines;
import hustings.verify.json.Json;
import hustings.verify.scope.Plan;
import hustings.verify.scope.Planner;
import hustings.verify.scope.ScopeOptions;
import hustings.verify.scope.Sweep;
import hustings.verify.simulate.Hunter;
import hustings.verify.sweep.Job;
import hustings.verify.trace.ConfigurationJson;
import hustings.verify.trace.ExternalAlgorithm;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that {@code check} does: each configuration of a plan under one engine, and then the samples.
 */
public final class CheckJob implements Job {
  private static final int RUNS_IN_A_SAMPLE = 14;
  private static final int RUNS_OF_A_PROGRAM = 3;
  private static final long EVENTS_IN_A_SAMPLE = 200_000;

  private final Plan plan;
  private final Engine engine;
  private final UnaryOperator<Engine> adapt;
  private final String method;
  private final long covered;
  private final List<Sweep> sweeps;

  /**
   * A job for a plan.
   *
   * @param adapt puts around an engine whatever the algorithm needs
   * @param method names the engine and whatever settings change its counts
   */
  public CheckJob(Plan plan, Engine engine, UnaryOperator<Engine> adapt, String method) {
    this.plan = plan;
    this.engine = engine;
    this.adapt = adapt;
    this.method = method;
    covered = plan.sweeps().stream().mapToLong(Sweep::size).sum();
    sweeps = Stream.concat(plan.sweeps().stream(), plan.samples().stream()).toList();
  }

  /**
   * Plans a check. Any option for networks, ids, links or faults leaves out the default faults and
   * the samples.
   *
   * @param kind the networks to choose from where none are given
   */
  public static CheckJob of(
      Algorithm<?, ?> algorithm,
      Networks kind,
      ScopeOptions options,
      Engines engine,
      @Nullable Path jpfHome,
      UnaryOperator<Engine> adapt,
      Limits limits) {
    Engine chosen = engine.create(jpfHome);
    // An engine that the algorithm cannot take is refused before any work.
    Engine unused = adapt.apply(chosen);
    boolean plain = options.networks() == null && options.ids() == null && !options.faultsGiven();
    Planner planner =
        new Planner(algorithm, kind, options, new StateCounts(algorithm, engine, limits));
    Plan plan = Watchdog.run(limits.deadline(), () -> planner.plan(plain));
    return new CheckJob(plan, chosen, adapt, engine + (limits.reduce() ? "" : " unreduced"));
  }

  @Override
  public String scope() {
    return plan.scope();
  }

  @Override
  public String unit() {
    return "configurations";
  }

  @Override
  public long size() {
    return sweeps.stream().mapToLong(Sweep::size).sum();
  }

  @Override
  public String identity() {
    ArrayNode parts =
        Json.array().add(method).add(scope()).add(Fingerprint.of(sweeps.get(0).get(0).algorithm()));
    for (Sweep sweep : sweeps) {
      sweep
          .firstOnEachNetwork()
          .forEach(first -> ConfigurationJson.write(first, parts.addObject()));
    }
    return parts.toString();
  }

  @Override
  public Result run(long item, Limits limits) {
    Configuration configuration = Plan.configuration(sweeps, item);
    if (item >= covered) {
      return adapt.apply(new Sampler(item)).check(configuration, limits);
    }
    long rest = item;
    int stage = 0;
    while (rest >= sweeps.get(stage).size()) {
      rest -= sweeps.get(stage++).size();
    }
    boolean proveFirst = engine instanceof AutoEngine && plan.stages().get(stage).proved();
    return adapt
        .apply(proveFirst ? AutoEngine.provingFirst() : engine)
        .check(configuration, limits);
  }

  /** A few seeded runs, which can show a violation and nothing else. */
  private final class Sampler implements Engine {
    private final long seed;

    Sampler(long seed) {
      this.seed = seed;
    }

    @Override
    public Result check(Configuration configuration, Limits limits) {
      int runs =
          configuration.algorithm() instanceof ExternalAlgorithm
              ? RUNS_OF_A_PROGRAM
              : RUNS_IN_A_SAMPLE;
      Result hunt = new Hunter(runs, EVENTS_IN_A_SAMPLE, seed).check(configuration, limits);
      if (hunt.verdict() != Verdict.INCONCLUSIVE || limits.isOutOfTime()) {
        return hunt;
      }
      return Result.of(Verdict.PASSED, hunt.engine(), new Scope(hunt.scope(), true))
          .with(Figure.SAMPLES, 1)
          .with(Figure.RUNS, hunt.count(Figure.RUNS))
          .withNote(
              "beyond the scope, seeded runs found nothing wrong on " + plan.sampledNetworks());
    }
  }
}
