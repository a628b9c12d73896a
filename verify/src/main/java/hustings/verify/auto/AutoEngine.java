package hustings.verify.auto;

import hustings.model.network.Configuration;
import hustings.verify.Engine;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.explore.Explorer;
import hustings.verify.prove.Prover;
import hustings.verify.simulate.Hunter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Tries the engines, the likeliest to answer soon first, until one does. A small network is
 * explored, which also gives the shortest counterexample. A large one is proved, or else hunted
 * through.
 */
public final class AutoEngine implements Engine {
  private static final int LARGEST_SMALL_NETWORK = 20;

  /** A few seconds' worth: beyond it, the other engines get their turn. */
  private static final long STATES_AT_A_GLANCE = 2_000_000;

  @Override
  public Result check(Configuration configuration, Limits limits) {
    if (!limits.reduce()) {
      return new Explorer().check(configuration, limits);
    }
    boolean small = configuration.nodes() <= LARGEST_SMALL_NETWORK;
    Attempts attempts = new Attempts(limits);
    Limits glance = limits.withMaxStates(Math.min(limits.maxStates(), STATES_AT_A_GLANCE));
    // Only a search that stopped at our own cap is worth taking further.
    boolean goOn = true;
    if (small) {
      attempts.make(() -> new Explorer().check(configuration, glance));
      goOn = limits.maxStates() > STATES_AT_A_GLANCE && attempts.lastStates() > STATES_AT_A_GLANCE;
    }
    if (goOn && Prover.refusal(configuration).isEmpty()) {
      attempts.make(() -> new Prover().check(configuration, limits));
    }
    attempts.make(() -> new Hunter().check(configuration, limits));
    if (goOn) {
      attempts.make(
          () ->
              new Explorer()
                  .check(
                      configuration,
                      small ? limits : glance.withMaxStates(glance.maxStates() / 4)));
    }
    return attempts.outcome(!small);
  }

  /** The results so far. Nothing more is tried once one has answered or time is up. */
  private static final class Attempts {
    private final Limits limits;
    private final List<Result> results = new ArrayList<>();

    Attempts(Limits limits) {
      this.limits = limits;
    }

    void make(Supplier<Result> attempt) {
      if (results.isEmpty()
          || (last().verdict() == Verdict.INCONCLUSIVE && !limits.isOutOfTime())) {
        Result result = attempt.get();
        results.removeIf(earlier -> earlier.engine().equals(result.engine()));
        results.add(result);
      }
    }

    private Result last() {
      return results.get(results.size() - 1);
    }

    long lastStates() {
      return last().figures().getOrDefault("states", 0L);
    }

    Result outcome(boolean searchWasCapped) {
      if (last().verdict() != Verdict.INCONCLUSIVE) {
        return last();
      }
      List<String> reasons = new ArrayList<>();
      for (Result result : results) {
        boolean ourCap =
            searchWasCapped && result.figures().getOrDefault("states", 0L) > STATES_AT_A_GLANCE / 4;
        reasons.add(
            result.engine()
                + ": "
                + (ourCap
                    ? "too many states for a brief search; --engine explore goes on until memory runs out"
                    : Objects.requireNonNull(result.reason())));
      }
      if (limits.isOutOfTime()
          && reasons.stream().noneMatch(reason -> reason.contains("--timeout"))) {
        reasons.add(Limits.OUT_OF_TIME);
      }
      return results.get(0).withReason(String.join("\n", reasons));
    }
  }
}
