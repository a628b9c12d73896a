package hustings.verify.auto;

import hustings.model.network.Configuration;
import hustings.verify.Engine;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.explore.Explorer;
import hustings.verify.prove.Prover;
import hustings.verify.simulate.Hunter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Tries the engines, the likeliest to answer soon first, until one does. A small network is
 * explored, which also gives the shortest counterexample. A large one is proved, or else hunted
 * through.
 */
public final class AutoEngine implements Engine {
  private static final int LARGEST_SMALL_NETWORK = 20;
  private static final int LARGEST_SMALL_QUORUM = 4;
  private static final long STATES_BEFORE_PROVING = 200_000;
  private static final long STATES_BEFORE_HUNTING = 2_000_000;
  private static final long STATES_OF_A_LARGE_NETWORK = 500_000;

  private final boolean provesFirst;

  public AutoEngine() {
    this(false);
  }

  private AutoEngine(boolean provesFirst) {
    this.provesFirst = provesFirst;
  }

  /** For small networks on which a proof is known to be the quicker way. */
  public static AutoEngine provingFirst() {
    return new AutoEngine(true);
  }

  @Override
  public Result check(Configuration configuration, Limits limits) {
    if (!limits.reduce()) {
      return new Explorer().check(configuration, limits);
    }
    Attempts attempts = new Attempts(configuration, limits);
    if (configuration.nodes() > LARGEST_SMALL_NETWORK) {
      attempts.prove();
      attempts.hunt();
      attempts.explore(STATES_OF_A_LARGE_NETWORK);
    } else if (configuration.spec().quorum()) {
      // No proof applies, and a search that was cut short would only be repeated.
      if (configuration.nodes() > LARGEST_SMALL_QUORUM) {
        attempts.explore(STATES_BEFORE_PROVING);
        attempts.hunt();
      }
      attempts.explore(Long.MAX_VALUE);
      attempts.hunt();
    } else {
      if (!provesFirst) {
        attempts.explore(STATES_BEFORE_PROVING);
      }
      attempts.prove();
      attempts.explore(STATES_BEFORE_HUNTING);
      attempts.hunt();
      attempts.explore(Long.MAX_VALUE);
    }
    return attempts.outcome();
  }

  /** The results so far. Nothing more is tried once one has answered or time is up. */
  private static final class Attempts {
    private final Configuration configuration;
    private final Limits limits;
    private final Map<String, Result> byEngine = new LinkedHashMap<>();

    /** Whether a search has stopped for any reason but our own cap, such as the user's limit. */
    private boolean searchedOut;

    Attempts(Configuration configuration, Limits limits) {
      this.configuration = configuration;
      this.limits = limits;
    }

    private boolean isOpen() {
      return byEngine.isEmpty()
          || (!limits.isOutOfTime()
              && byEngine.values().stream()
                  .allMatch(result -> result.verdict() == Verdict.INCONCLUSIVE));
    }

    void explore(long cap) {
      if (isOpen() && !searchedOut) {
        Result result =
            new Explorer()
                .check(configuration, limits.withMaxStates(Math.min(cap, limits.maxStates())));
        searchedOut = cap >= limits.maxStates() || !result.reached(Reason.Limit.STATES);
        keep(
            searchedOut
                ? result
                : result.withReason(
                    "too many states for a brief search; --engine explore goes on until memory runs out"));
      }
    }

    void prove() {
      if (isOpen() && !searchedOut && Prover.refusal(configuration).isEmpty()) {
        keep(new Prover().check(configuration, limits));
      }
    }

    void hunt() {
      if (isOpen()) {
        keep(new Hunter().check(configuration, limits));
      }
    }

    private void keep(Result result) {
      byEngine.put(result.engine(), result);
    }

    Result outcome() {
      List<Reason> reasons = new ArrayList<>();
      for (Result result : byEngine.values()) {
        if (result.verdict() != Verdict.INCONCLUSIVE) {
          return result;
        }
        reasons.add(Objects.requireNonNull(result.why()).between(result.engine() + ": ", ""));
      }
      Reason all = reasons.stream().reduce(Reason::and).orElseThrow();
      boolean untold = limits.isOutOfTime() && !all.reached().contains(Reason.Limit.TIME);
      return byEngine
          .values()
          .iterator()
          .next()
          .withReason(untold ? all.and(Reason.OUT_OF_TIME) : all);
    }
  }
}
