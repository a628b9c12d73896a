package hustings.verify.conformance;

import hustings.model.network.Configuration;
import hustings.model.network.CutOffException;
import hustings.model.network.Outcome;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.program.BrokenProgramException;
import hustings.verify.protocol.Implementation;
import hustings.verify.scope.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Compares a program with the reference on every history that an execution of the reference gives a
 * node. A difference is reported only together with such an execution.
 */
public final class Conformance {
  public static final String ENGINE = "conform";

  /** Unless the limits say otherwise, a configuration's states times its nodes stay below this. */
  private static final long MOST_SITES = 300_000;

  /** A graph is small if it takes one in this many of the states allowed. */
  private static final int SMALL_SHARE = 20;

  private static final long MOST_LOCAL_STATES = 20_000;

  /** Runs that take no {@code state} on trust, in every configuration. */
  private static final int SPOT_CHECKS = 2;

  private static final int MOST_SAMPLES = 64;
  private static final long MOST_SAMPLED_EVENTS = 6_000;
  private static final int MOST_SUSPECTS_TRIED = 24;
  private static final int TRIES_PER_SUSPECT = 4;

  /**
   * What the comparison found.
   *
   * @param difference there if the verdict is {@code violated}
   */
  public record Report(Result result, @Nullable Difference difference) {}

  private final ReplyComparer comparer;
  private final Limits limits;
  private final Set<String> sampledOnly = new LinkedHashSet<>();
  private long configurations;
  private long sampledConfigurations;
  private long unconfirmed;
  private boolean shortest;

  private Conformance(ReplyComparer comparer, Limits limits) {
    this.comparer = comparer;
    this.limits = limits;
  }

  /**
   * Carries out a plan.
   *
   * @param programs starts the program, as often as is needed
   * @throws BrokenProgramException if it misbehaves on inputs that can really happen
   */
  public static Report check(Plan plan, Supplier<Implementation> programs, Limits limits) {
    try (ReplyComparer comparer = new ReplyComparer(programs, limits.progress())) {
      Conformance conformance = new Conformance(comparer, limits);
      Witness witness;
      try {
        witness = conformance.search(plan);
      } catch (CutOffException e) {
        return new Report(conformance.inconclusive(plan, String.valueOf(e.getMessage())), null);
      }
      boolean late = limits.isOutOfTime();
      comparer.finish();
      return new Report(
          conformance.result(plan, witness, late), witness == null ? null : witness.difference());
    }
  }

  private @Nullable Witness search(Plan plan) {
    for (Configuration configuration : Plan.configurations(plan.sweeps())) {
      if (limits.isOutOfTime()) {
        return null;
      }
      configurations++;
      comparer.forgetIfFull();
      Witness witness = cover(configuration);
      if (witness != null) {
        return witness;
      }
    }
    for (Configuration configuration : Plan.configurations(plan.samples())) {
      Witness witness = sample(configuration, 0, MOST_SAMPLES / 4);
      witness = witness == null ? repeat(configuration) : witness;
      if (witness != null) {
        return witness.shrunk(comparer, limits);
      }
    }
    return null;
  }

  private @Nullable Witness cover(Configuration configuration) {
    Witness found = Witness.atFirst(configuration, comparer);
    if (found != null) {
      shortest = true;
      return found;
    }
    found = sample(configuration, 0, SPOT_CHECKS);
    Limits exactLimits = limited(MOST_SITES / configuration.nodes());
    // A small graph has far fewer histories than the local graphs have edges; a large one is slow.
    Optional<ReferenceGraph> graph =
        ReferenceGraph.of(
            configuration, exactLimits.withMaxStates(exactLimits.maxStates() / SMALL_SHARE));
    LocalEdgeWalk wide = new LocalEdgeWalk(configuration, comparer, limited(MOST_LOCAL_STATES));
    if (graph.isEmpty()) {
      if (found == null && wide.run()) {
        return null;
      }
      graph = ReferenceGraph.of(configuration, exactLimits);
    }
    if (graph.isPresent()) {
      HistoryWalk walk = new HistoryWalk(graph.get(), comparer, exactLimits);
      boolean whole = walk.run();
      NodeHistory history = walk.shortest();
      if (history != null) {
        shortest = whole;
        return Witness.of(comparer.confirm(history), graph.get().execution(history));
      } else if (whole && found == null) {
        return null;
      }
    }
    found = found == null ? sample(configuration, SPOT_CHECKS, MOST_SAMPLES) : found;
    found = found == null ? repeat(configuration) : found;
    found = found == null ? pursue(wide.suspects()) : found;
    if (found != null) {
      return found.shrunk(comparer, limits);
    }
    sampledConfigurations++;
    sampledOnly.add(configuration.topology().name());
    unconfirmed += wide.suspects().size();
    return null;
  }

  private Limits limited(long standard) {
    Limits quiet = limits.withProgress(Progress.SILENT);
    return limits.maxStates() == Long.MAX_VALUE ? quiet.withMaxStates(standard) : quiet;
  }

  private @Nullable Witness sample(Configuration configuration, int firstSeed, int endSeed) {
    long events = 0;
    for (int seed = firstSeed;
        seed < endSeed && events < MOST_SAMPLED_EVENTS && !limits.isOutOfTime();
        seed++) {
      List<Outcome> execution = Executions.sample(configuration, seed, limited(Long.MAX_VALUE));
      events += execution.size();
      Witness witness = Witness.in(configuration, execution, comparer);
      if (witness != null) {
        return witness;
      }
    }
    return null;
  }

  private @Nullable Witness repeat(Configuration configuration) {
    for (RepeatedDelivery repetition : RepeatedDelivery.in(configuration)) {
      Difference difference =
          limits.isOutOfTime() ? null : comparer.firstDifference(repetition.history());
      if (difference != null) {
        return Witness.in(configuration, repetition.execution(), comparer);
      }
    }
    return null;
  }

  /** Looks for executions that bear out the shortest suspicions. */
  private @Nullable Witness pursue(List<NodeHistory> suspects) {
    List<NodeHistory> shortestFirst = new ArrayList<>(suspects);
    shortestFirst.sort(Comparator.comparingInt(history -> history.reactions().size()));
    for (NodeHistory suspect :
        shortestFirst.subList(0, Math.min(suspects.size(), MOST_SUSPECTS_TRIED))) {
      for (int seed = 0; seed < TRIES_PER_SUSPECT && !limits.isOutOfTime(); seed++) {
        Optional<List<Outcome>> execution = Executions.steer(suspect, seed);
        if (execution.isPresent()) {
          // If a fresh node does not bear it out, the program's state cannot be trusted.
          Difference unused = comparer.confirm(suspect);
          return Witness.in(suspect.configuration(), execution.get(), comparer);
        }
      }
    }
    return null;
  }

  private Result result(Plan plan, @Nullable Witness witness, boolean late) {
    String scope = scope(plan);
    Result result;
    if (witness != null) {
      result = violated(witness).withScope(scope);
    } else if (late) {
      result = inconclusive(plan, "ran out of time before it found a difference; raise --timeout");
    } else {
      result = agreed(plan, scope);
    }
    return result.with("configurations", configurations).with("inputs", comparer.asked());
  }

  private String scope(Plan plan) {
    return comparer.programName() + " against " + plan.scope();
  }

  private Result inconclusive(Plan plan, String reason) {
    return Result.of(Verdict.INCONCLUSIVE, ENGINE, scope(plan)).withReason(reason);
  }

  private Result violated(Witness witness) {
    Result result =
        Result.violated(ENGINE, witness.trace()).withReason(witness.difference().describe());
    return shortest
        ? result
        : result.withNote("a sampled run showed this, so there may be a shorter difference");
  }

  private Result agreed(Plan plan, String scope) {
    Result result =
        Result.of(sampledOnly.isEmpty() ? Verdict.HOLDS : Verdict.PASSED, ENGINE, scope);
    if (!sampledOnly.isEmpty()) {
      result =
          result.withNote(
              sampledConfigurations
                  + " of the configurations, on "
                  + String.join(", ", sampledOnly)
                  + ", have too many histories to list and were only sampled; "
                  + (comparer.hasTrustedState() ? "" : "report \"state\" in each reply, or ")
                  + "raise --max-states");
    }
    if (unconfirmed > 0) {
      result =
          result.withNote(
              "the program differs or breaks on "
                  + unconfirmed
                  + " histories for which no execution was found; they may be impossible");
    }
    if (comparer.hasTrustedState()) {
      result = result.withScope(scope + "; the program's \"state\" is trusted");
    }
    return plan.samples().isEmpty()
        ? result
        : result.withNote("beyond the scope, sampled runs agree on " + plan.sampledNetworks());
  }
}
