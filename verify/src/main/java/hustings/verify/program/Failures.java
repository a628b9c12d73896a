package hustings.verify.program;

import hustings.model.network.BoundException;
import hustings.model.network.NoReply;
import hustings.model.network.Reaction;
import hustings.verify.simulate.Shrinker;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Step;
import hustings.verify.trace.Trace;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The inputs on which a program has failed. Engines see each as a violation, so that they find a
 * short way to it, and only then is the program called broken.
 */
final class Failures {
  private static final String NOT_ASKED = "was not asked, since the program has failed elsewhere";

  /**
   * A failure costs a new process, and a hang the whole wait, so a search may have only so many.
   */
  private static final int MOST_COST = 40;

  private static final int COST_OF_A_HANG = 20;

  private record Failure(BrokenProgramException cause, int cost) {}

  private final Map<Query, Failure> known = new HashMap<>();

  /** Those that some execution has come to, as opposed to the prover. */
  private final Set<Query> reached = new HashSet<>();

  private @Nullable BrokenProgramException first;
  private @Nullable Trace shortest;
  private int cost;

  synchronized void add(Query asked, BrokenProgramException cause, boolean hung) {
    known.put(asked, new Failure(cause, hung ? COST_OF_A_HANG : 1));
  }

  /**
   * Throws what a handler should for an input that must not be asked.
   *
   * @param lenient perhaps no execution has this input, so it is not held against the program
   */
  synchronized void requireAskable(Query asked, boolean lenient) {

    Failure failure = known.get(asked);
    if (failure != null) {
      if (!lenient && reached.add(asked)) {
        first = Objects.requireNonNullElse(first, failure.cause());
        cost += failure.cost();
      }
      throw new NoReply("failed: " + failure.cause().reason().lines().findFirst().orElseThrow());
    } else if (cost >= MOST_COST) {
      throw new BoundException(NOT_ASKED);
    }
  }

  /** What to throw when time is up, which must not hide a failure that has been found. */
  synchronized RuntimeException outOfTime(TimeUpException timeUp) {
    return first == null ? timeUp : new BoundException(NOT_ASKED);
  }

  synchronized void shownBy(Trace trace) {
    if (shortest == null || trace.events().size() < shortest.events().size()) {
      shortest = trace;
    }
  }

  /** Whether any execution has come to a failure. No other trace can be trusted after that. */
  synchronized boolean any() {
    return first != null;
  }

  synchronized @Nullable Trace schedule() {
    return shortest;
  }

  /** Throws if any execution has come to a failure, with the shortest schedule that was found. */
  void requireNone() {
    Trace found = schedule();
    if (found != null) {
      Trace shrunk = Shrinker.shrink(found);
      List<Step> steps = Replay.steps(shrunk);
      Reaction last = Objects.requireNonNull(steps.get(steps.size() - 1).outcome().reaction());
      // The node may first have been met in another configuration, under another name.
      String name = shrunk.configuration().describe(last.before().node());
      throw new BrokenProgramException(Exchange.renamed(reason(Query.of(last)), name), shrunk);
    }
    synchronized (this) {
      if (first != null) {
        throw first;
      }
    }
  }

  private synchronized String reason(Query asked) {
    return Objects.requireNonNull(known.get(asked)).cause().reason();
  }
}
