package hustings.properties;

import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Scope;
import hustings.verify.Verdict;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Shrinker;
import hustings.verify.sweep.Job;
import hustings.verify.sweep.JobRunner;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import net.jqwik.api.Shrinkable;
import org.jspecify.annotations.Nullable;

/**
 * So many trials, each of which depends only on the seed and its number. A campaign is a sample: at
 * best it has {@code passed}.
 */
public record Campaign(Trials trials, long tries, long seed) implements Job {
  public static final String ENGINE = "campaign";

  /** A try is drawn again until it holds an election, and the fault whose turn it is. */
  private static final int MOST_DRAWS = 500;

  public Campaign {
    if (tries < 1) {
      throw new InvalidInputException("--tries must be above 0");
    }
  }

  /** Runs every try, on every core, up to the first that fails. */
  public Result run() {
    return JobRunner.run(this, Limits.none());
  }

  @Override
  public Result run(long item, Limits limits) {
    // Neighbouring seeds of a Random begin alike, so both numbers are scrambled first.
    long scrambled = new SplittableRandom(new SplittableRandom(seed).nextLong() + item).nextLong();
    Random random = new Random(scrambled);
    Fault wanted = wantedIn(item);
    for (int draw = 0; draw < MOST_DRAWS && (draw == 0 || !limits.isOutOfTime()); draw++) {
      Shrinkable<Trial> trial = trials.generator(1).next(random);
      if (wanted != null && !allows(trial.value(), wanted)) {
        continue;
      }
      TrialRun tried = new TrialRun(trial.value(), limits);
      if (tried.run().verdict() == Verdict.PASSED
          ? wanted == null || tried.met(wanted)
          : !tried.isVacuous()) {
        return judge(item, trial, tried, limits);
      }
    }
    String missing = wanted == null ? "" : " with " + wanted.plural();
    return Result.of(Verdict.INCONCLUSIVE, ENGINE, name(item))
        .withReason(
            limits.isOutOfTime()
                ? Reason.OUT_OF_TIME
                : Reason.of(
                    MOST_DRAWS + " draws gave no election" + missing + "; try a larger network"));
  }

  /** The faults that the user asked for take turns, and one turn is left to chance. */
  private @Nullable Fault wantedIn(long item) {
    List<Fault> insisted = trials.allowedFaults().insisted();
    int turn = (int) (item % (insisted.size() + 1));
    return turn < insisted.size() ? insisted.get(turn) : null;
  }

  private static boolean allows(Trial trial, Fault fault) {
    return trial.conditions().budget().allows(fault);
  }

  private Result judge(long item, Shrinkable<Trial> trial, TrialRun tried, Limits limits) {
    Run run = tried.run();
    List<String> notes = new ArrayList<>();
    Trace trace = null;
    if (run.verdict() == Verdict.VIOLATED) {
      Shrinker.Shrunk shrunk = Shrinker.shrink(Shrinking.simplest(trial, run, limits), limits);
      trace = shrunk.trace();
      notes.add(
          name(item)
              + " failed "
              + extent(Objects.requireNonNull(run.trace()))
              + "; shrunk, it fails "
              + extent(trace));
      notes.addAll(shrunk.notes());
    }
    String scope = name(item) + (run.verdict() == Verdict.PASSED ? "" : ": " + trial.value());
    return new Result(
        run.verdict(), ENGINE, Scope.of(scope), tried.figures(trials), notes, trace, run.why());
  }

  private static String name(long item) {
    return "try " + (item + 1);
  }

  private static String extent(Trace trace) {
    int nodes = trace.configuration().nodes();
    return "at step " + trace.events().size() + " on " + nodes + (nodes == 1 ? " node" : " nodes");
  }

  @Override
  public String scope() {
    return "a sample of " + tries + " with seed " + seed + ": " + trials.describe();
  }

  @Override
  public String unit() {
    return "tries";
  }

  @Override
  public long size() {
    return tries;
  }

  @Override
  public Map<String, String> identity() {
    return trials.identity();
  }
}
