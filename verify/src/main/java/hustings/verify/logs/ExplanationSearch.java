package hustings.verify.logs;

import hustings.model.network.Configuration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks, depth first, for a reading of all the lines. With no faults allowed there is only one way
 * on, and with few the first way tried is nearly always right.
 */
final class ExplanationSearch {
  /** How much may be undone, in lines and in nodes and ports copied. */
  private static final long MOST_WASTED = 3_000_000;

  private record Fork(PartialExecution reading, Iterator<Predicate<PartialExecution>> choices) {}

  private final LoggedNetwork network;
  private final long lines;
  private final long size;
  private PartialExecution furthest;
  private @Nullable FinalState ending;
  private boolean exhaustive = true;

  ExplanationSearch(LoggedNetwork network, long lines) {
    this.network = network;
    this.lines = lines;
    Configuration configuration = network.configuration();
    size = (long) configuration.nodes() + configuration.topology().ends();
    furthest = new PartialExecution(network);
  }

  void run() {
    explore(new PartialExecution(furthest), false);
    // A message sent into a link that has just been restored depends on exactly when that was.
    if (ending == null
        && !isSettled()
        && network.configuration().conditions().budget().isStructural()
        && !network.configuration().spec().rounds()) {
      exhaustive = true;
      explore(new PartialExecution(network), true);
    }
  }

  /** How the run ends, if all its lines are explained. */
  @Nullable FinalState ending() {
    return ending;
  }

  /** The reading that explains the most lines. */
  PartialExecution furthest() {
    return furthest;
  }

  /** Whether no reading was left untried. */
  boolean wasExhaustive() {
    return exhaustive;
  }

  private boolean isSettled() {
    return !furthest.wrong().isEmpty() || (ending != null && ending.isFinished());
  }

  private void explore(PartialExecution first, boolean everything) {
    Deque<Fork> forks = new ArrayDeque<>();
    Set<Object> seen = new HashSet<>();
    long wasted = 0;
    boolean descending = !everything;
    PartialExecution reading = first;
    while (reading != null) {
      long before = reading.explained();
      if (!everything) {
        reading.advance();
      }
      wasted += descending ? 0 : size + reading.explained() - before;
      List<Predicate<PartialExecution>> choices =
          visit(reading) ? Continuations.of(reading, everything) : List.of();
      if (isSettled()) {
        return;
      } else if (wasted > MOST_WASTED) {
        exhaustive = false;
        return;
      }
      descending &= !choices.isEmpty();
      if (!choices.isEmpty() && (descending || seen.add(reading.key()))) {
        forks.push(new Fork(reading, choices.iterator()));
      }
      reading = nextChoice(forks);
    }
  }

  /** Takes note of a reading, and says whether it has lines left. */
  private boolean visit(PartialExecution reading) {
    if (isFurther(reading) || !reading.wrong().isEmpty()) {
      furthest = reading;
    }
    if (reading.explained() == lines) {
      FinalState found = new FinalState(reading);
      ending = ending == null || found.isFinished() ? found : ending;
    }
    return reading.explained() < lines;
  }

  /** Between rounds every node only waits, so what is wrong shows once the next has begun. */
  private boolean isFurther(PartialExecution reading) {
    return reading.explained() > furthest.explained()
        || (reading.explained() == furthest.explained()
            && furthest.isBetweenRounds()
            && !reading.isBetweenRounds());
  }

  private static @Nullable PartialExecution nextChoice(Deque<Fork> forks) {
    while (!forks.isEmpty()) {
      Fork fork = forks.element();
      Predicate<PartialExecution> choice = fork.choices().next();
      if (!fork.choices().hasNext()) {
        forks.pop();
      }
      PartialExecution next = new PartialExecution(fork.reading());
      if (choice.test(next) || !next.wrong().isEmpty()) {
        return next;
      }
    }
    return null;
  }
}
