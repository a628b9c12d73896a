package hustings.verify.request;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.Networks;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.CutOffException;
import hustings.model.network.Damage;
import hustings.model.topology.Topologies;
import hustings.verify.Engine;
import hustings.verify.Figure;
import hustings.verify.Fingerprint;
import hustings.verify.Limits;
import hustings.verify.Reduction;
import hustings.verify.Result;
import hustings.verify.Scope;
import hustings.verify.Scopes;
import hustings.verify.Verdict;
import hustings.verify.Watchdog;
import hustings.verify.auto.AutoEngine;
import hustings.verify.auto.Engines;
import hustings.verify.jpf.JpfEngine;
import hustings.verify.json.Json;
import hustings.verify.prove.AssignmentProof;
import hustings.verify.prove.IdProof;
import hustings.verify.prove.RingProof;
import hustings.verify.scope.CostModel;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.Plan;
import hustings.verify.scope.Planner;
import hustings.verify.scope.QuorumPlanner;
import hustings.verify.scope.ScopeOptions;
import hustings.verify.scope.Sweep;
import hustings.verify.simulate.Hunter;
import hustings.verify.simulate.Run;
import hustings.verify.sweep.Job;
import hustings.verify.trace.ConfigurationJson;
import hustings.verify.trace.ExternalAlgorithm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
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

  /** A network with too many id orders to list is left to a proof. */
  private final boolean allIds;

  private final UnaryOperator<Engine> adapt;
  private final String method;
  private final long covered;
  private final List<Sweep> sweeps;
  private final Map<Integer, Engine> renumberingByStage = new ConcurrentHashMap<>();

  /**
   * A job for a plan.
   *
   * @param adapt puts around an engine whatever the algorithm needs
   * @param method names the engine and whatever settings change its counts
   */
  public CheckJob(Plan plan, Engine engine, UnaryOperator<Engine> adapt, String method) {
    this(plan, engine, false, adapt, method);
  }

  private CheckJob(
      Plan plan, Engine engine, boolean allIds, UnaryOperator<Engine> adapt, String method) {
    this.allIds = allIds;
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
    String method = engine + (limits.reduce() ? "" : " unreduced");
    boolean plain = options.networks() == null && options.ids() == null && !options.faultsGiven();
    if (algorithm.spec().quorum()) {
      Plan whole =
          Watchdog.run(limits.deadline(), () -> new QuorumPlanner(algorithm, options).plan());
      // JPF declines the game of settling, which it should say before hours on the other stages.
      Plan declined =
          whole.sweeps().stream()
              .filter(sweep -> engine == Engines.JPF && sweep.get(0).properties().judgesTerms())
              .findFirst()
              .map(Plan::of)
              .orElse(whole);
      return new CheckJob(declined, chosen, adapt, method);
    }
    boolean allIds = IdOrders.ALL.equals(options.ids());
    IdOrders ids = options.ids();
    if (allIds) {
      String words =
          IdProof.isOrderEnough(algorithm) ? AssignmentProof.WORDS : IdOrders.ALL.describe();
      ids =
          engine == Engines.EXPLORE
              ? new IdOrders(words, IdOrders.ALL::orders)
              : IdOrders.allOrExample(words);
    }
    CostModel costs = new StateCounts(algorithm, engine, limits, allIds || ids == null);
    Planner planner = new Planner(algorithm, kind, options.with(ids), costs);
    Plan plan = Watchdog.run(limits.deadline(), () -> planner.plan(plain));
    return new CheckJob(plan, chosen, allIds, adapt, method);
  }

  /**
   * Plans a check of rings of every size.
   *
   * @param options with some ring as an example
   */
  static CheckJob ofEveryRing(
      Algorithm<?, ?> algorithm,
      ScopeOptions options,
      Engines engine,
      @Nullable Path jpfHome,
      UnaryOperator<Engine> adapt) {
    Conditions conditions = options.conditions();
    if (engine == Engines.EXPLORE) {
      throw new InvalidInputException(
          "explore cannot list rings of every size; give a range, such as ring:1..6");
    } else if (options.ids() != null && !IdOrders.ALL.equals(options.ids())) {
      throw new InvalidInputException("ring:any covers every id assignment, so leave out --ids");
    } else if (!options.each().isEmpty()
        || !conditions.starters().nodes().isEmpty()
        || !conditions.damage().equals(Damage.NONE)) {
      throw new InvalidInputException(
          "an option that picks a node or link needs a ring of one size, not ring:any");
    } else if (algorithm.spec().networks() == Networks.COMPLETE
        || algorithm.spec().networks() == Networks.HIVE) {
      throw new InvalidInputException(
          algorithm.spec().name()
              + " needs "
              + algorithm.spec().networks().phrase()
              + ", not ring:any");
    }
    Engine chosen = engine.create(jpfHome);
    Engine unused = adapt.apply(chosen);
    IdOrders example = new IdOrders(AssignmentProof.WORDS, IdOrders.random(1)::orders);
    Sweep sweep =
        new Sweep(
            algorithm, RingProof.WORDS, List.of(Topologies.ring(4)), example, conditions, Set.of());
    return new CheckJob(Plan.of(sweep), new IdProofEngine(chosen, true), adapt, engine.toString());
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
  public Map<String, String> identity() {
    Map<String, List<String>> options = new TreeMap<>();
    for (Sweep sweep : sweeps) {
      sweep
          .firstOnEachNetwork()
          .forEach(
              first -> {
                ObjectNode json = Json.object();
                ConfigurationJson.write(first, json);
                json.forEachEntry(
                    (name, value) ->
                        options
                            .computeIfAbsent(name, key -> new ArrayList<>())
                            .add(value.toString()));
              });
    }
    Map<String, String> parts = new TreeMap<>();
    options.forEach(
        (name, values) ->
            parts.put(
                "the " + name, Set.copyOf(values).size() == 1 ? values.get(0) : values.toString()));
    parts.put("the engine", method.toLowerCase(Locale.ROOT));
    parts.put("the algorithm's code", Fingerprint.of(sweeps.get(0).get(0).algorithm()));
    return parts;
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
    List<Result> known = plan.stages().get(stage).results();
    if (!known.isEmpty()) {
      return known.get((int) rest);
    } else if (allIds && configuration.nodes() > IdOrders.MOST_NODES_IN_ALL_ORDERS) {
      return adapt.apply(new IdProofEngine(engine, false)).check(configuration, limits);
    }
    boolean proveFirst = engine instanceof AutoEngine && plan.stages().get(stage).proved();
    Engine chosen = adapt.apply(proveFirst ? AutoEngine.provingFirst() : engine);
    // JPF is a second opinion, which takes nothing on trust.
    boolean renumbers =
        limits.uses(Reduction.SYMMETRY)
            && !(engine instanceof JpfEngine)
            && RenumberingEngine.appliesTo(configuration, sweeps.get(stage).orders(rest));
    return (renumbers
            ? renumberingByStage.computeIfAbsent(stage, unused -> new RenumberingEngine(chosen))
            : chosen)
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
      Result hunt;
      try {
        hunt = new Hunter(runs, EVENTS_IN_A_SAMPLE, seed).check(configuration, limits);
      } catch (CutOffException e) {
        // A sample is beyond the scope, so one that is cut off takes nothing from the verdict.
        return Result.of(
                Verdict.PASSED, Run.ENGINE, new Scope(Scopes.describe(configuration), true))
            .withNote("beyond the scope, some seeded runs were cut off");
      }
      if (hunt.verdict() != Verdict.INCONCLUSIVE || limits.isOutOfTime()) {
        return hunt;
      }
      return Result.of(Verdict.PASSED, hunt.engine(), new Scope(hunt.scope(), true))
          .with(Figure.SAMPLES, 1)
          .with(Figure.RUNS, hunt.count(Figure.RUNS))
          .withWitnesses(hunt.counts())
          .withNote(
              "beyond the scope, seeded runs found nothing wrong on " + plan.sampledNetworks());
    }
  }
}
