package hustings.verify.request;

import hustings.model.Algorithm;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Starters;
import hustings.model.topology.Topology;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Reason;
import hustings.verify.Reduction;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.auto.Engines;
import hustings.verify.explore.Explorer;
import hustings.verify.prove.IdProof;
import hustings.verify.prove.Prover;
import hustings.verify.scope.CostModel;
import hustings.verify.scope.StandardNetworks;
import hustings.verify.scope.Sweep;
import hustings.verify.trace.ExternalAlgorithm;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.LongStream;

/**
 * Judges what {@code check} can afford by searching two configurations of each step, up to a fixed
 * number of states.
 */
final class StateCounts implements CostModel {
  /** What one step may cost, in states of a Java algorithm with no faults or timers. */
  private static final long STEP = 1_500_000;

  /** Most mistakes show on the smallest networks, so those are worth more. */
  private static final long SMALL_STEP = 4 * STEP;

  private static final int LARGEST_PROBED = 20;
  private static final int SLOW_STATE = 5;
  private static final int LOCAL_EDGE = 4;
  private static final long QUICK_PROOF = 10_000;

  private final Algorithm<?, ?> algorithm;
  private final boolean widens;
  private final Engines engine;
  private final Limits limits;
  private final boolean program;
  private final Topology usual;

  /** What a state costs, and what a configuration costs before its first. */
  private final long state;

  private final long setUp;

  /** Where it {@code widens}, no particular ids were asked for, so a proof may cover all. */
  StateCounts(Algorithm<?, ?> algorithm, Engines engine, Limits limits, boolean widens) {
    this.algorithm = algorithm;
    this.widens = widens && engine == Engines.AUTO && limits.reduce();
    this.engine = engine;
    this.limits = limits;
    program = algorithm instanceof ExternalAlgorithm;
    usual = StandardNetworks.usual(algorithm, OptionalInt.empty()).topologies().get(0);
    state = engine == Engines.JPF ? 500 : program ? 10 : 1;
    setUp = engine == Engines.JPF ? STEP : program ? 50_000 : 1_000;
  }

  private record Measured(long each, long most, boolean failed, boolean proved)
      implements Estimate {
    @Override
    public boolean affords(Sweep sweep) {
      return each <= most / sweep.size();
    }
  }

  @Override
  public Estimate estimate(Sweep hardest, boolean required) {
    int nodes = hardest.get(0).nodes();
    long budget = nodes <= 3 && !program && engine != Engines.JPF ? SMALL_STEP : STEP;
    if (nodes > LARGEST_PROBED
        && (engine == Engines.PROVE
            || hardest.get(0).conditions().starters().mode() != Starters.Mode.LISTED)) {
      // The sets of starters alone are too many.
      return new Measured(Long.MAX_VALUE, budget, false, false);
    }
    Measured worst = new Measured(0, budget, false, false);
    // Descending ids and a shuffle, where the ids are ours.
    for (long index : LongStream.of(hardest.size() / 4, hardest.size() / 2).distinct().toArray()) {
      Measured measured = measure(hardest.get(index), budget, required);
      if (measured.failed || measured.each > budget) {
        return measured;
      }
      worst = measured.each > worst.each ? measured : worst;
    }
    return worst;
  }

  private Measured measure(Configuration configuration, long budget, boolean required) {
    Conditions conditions = configuration.conditions();
    long weight =
        state * (conditions.budget().isSpent() && !configuration.spec().rounds() ? 1 : SLOW_STATE);
    long most = budget / weight / Math.max(4, configuration.nodes());
    if (engine != Engines.PROVE) {
      // Outside a lossy storm, a state that stands for its images costs several of those counted.
      Limits probe = conditions.lossy() ? within(most) : within(most).without(Reduction.SYMMETRY);
      Result result = new Explorer().check(configuration, probe);
      if (!result.reached(Reason.Limit.STATES)) {
        return new Measured(
            setUp + weight * result.count(Figure.STATES),
            budget,
            result.verdict() != Verdict.HOLDS,
            false);
      }
    }
    // Whether a proof closes varies with the id order, so larger networks are not staked on it.
    boolean worthProving =
        configuration.nodes() <= LARGEST_PROBED && (required || requires(configuration.topology()));
    if (engine == Engines.PROVE || (engine == Engines.AUTO && limits.reduce() && worthProving)) {
      Result proof = new Prover().check(configuration, within(most / 100));
      if (proof.verdict() == Verdict.HOLDS) {
        return new Measured(
            setUp + state * LOCAL_EDGE * proof.count(Figure.LOCAL_EDGES), budget, false, true);
      }
    }
    return new Measured(Long.MAX_VALUE, budget, limits.isOutOfTime(), false);
  }

  private Limits within(long states) {
    return limits.withMaxStates(states).withProgress(Progress.SILENT);
  }

  @Override
  public boolean requires(Topology network) {
    return network.nodes() <= usual.nodes() && network.links().size() <= usual.links().size();
  }

  @Override
  public int sampledOrders(int nodes) {
    return (program ? 4 : 16) / (nodes > 50 ? 4 : 1);
  }

  @Override
  public boolean isOrderEnough() {
    return IdProof.isOrderEnough(algorithm);
  }

  @Override
  public List<Result> prove(IdProof proof, Sweep sweep) {
    // Each starter or fault in turn would be a proof of its own.
    if (!widens || sweep.size() > sweep.firstOnEachNetwork().size()) {
      return List.of();
    }
    List<Result> results = new ArrayList<>();
    for (Configuration configuration : sweep.firstOnEachNetwork()) {
      Result result =
          proof.check(
              configuration, limits.withMaxStates(Math.min(QUICK_PROOF, limits.maxStates())));
      if (result.verdict() != Verdict.HOLDS) {
        return List.of();
      }
      results.add(result);
    }
    return results;
  }
}
