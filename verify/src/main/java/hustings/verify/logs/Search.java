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
final class Search {
  /** How much may be undone, in lines and in nodes and ports copied. */
  private static final long MOST_WASTED = 3_000_000;

  private record Fork(Reading reading, Iterator<Predicate<Reading>> choices) {}

  private final LoggedNetwork network;
  private final long lines;
  private final long size;
  private Reading furthest;
  private @Nullable Ending ending;
  private boolean exhaustive = true;

  Search(LoggedNetwork network, long lines) {
    this.network = network;
    this.lines = lines;
    Configuration configuration = network.configuration();
    size = (long) configuration.nodes() + configuration.topology().ends();
    furthest = new Reading(network);
  }

  void run() {
    explore(new Reading(furthest), false);
    // A message sent into a link that has just been restored depends on exactly when that was.
    if (ending == null
        && !isSettled()
        && network.configuration().conditions().budget().isStructural()
        && !network.configuration().spec().rounds()) {
      exhaustive = true;
      explore(new Reading(network), true);
    }
  }

  /** How the run ends, if all its lines are explained. */
  @Nullable Ending ending() {
    return ending;
  }

  /** The reading that explains the most lines. */
  Reading furthest() {
    return furthest;
  }

  /** Whether no reading was left untried. */
  boolean wasExhaustive() {
    return exhaustive;
  }

  private boolean isSettled() {
    return !furthest.wrong().isEmpty() || (ending != null && ending.isFinished());
  }

  private void explore(Reading first, boolean everything) {
    Deque<Fork> forks = new ArrayDeque<>();
    Set<Object> seen = new HashSet<>();
    long wasted = 0;
    boolean descending = !everything;
    Reading reading = first;
    while (reading != null) {
      long before = reading.explained();
      if (!everything) {
        reading.advance();
      }
      wasted += descending ? 0 : size + reading.explained() - before;
      List<Predicate<Reading>> choices =
          visit(reading) ? Choices.of(reading, everything) : List.of();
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
  private boolean visit(Reading reading) {
    if (isFurther(reading) || !reading.wrong().isEmpty()) {
      furthest = reading;
    }
    if (reading.explained() == lines) {
      Ending found = new Ending(reading);
      ending = ending == null || found.isFinished() ? found : ending;
    }
    return reading.explained() < lines;
  }

  /** Between rounds every node only waits, so what is wrong shows once the next has begun. */
  private boolean isFurther(Reading reading) {
    return reading.explained() > furthest.explained()
        || (reading.explained() == furthest.explained()
            && furthest.isBetweenRounds()
            && !reading.isBetweenRounds());
  }

  private static @Nullable Reading nextChoice(Deque<Fork> forks) {
    while (!forks.isEmpty()) {
      Fork fork = forks.element();
      Predicate<Reading> choice = fork.choices().next();
      if (!fork.choices().hasNext()) {
        forks.pop();
      }
      Reading next = new Reading(fork.reading());
      if (choice.test(next) || !next.wrong().isEmpty()) {
        return next;
      }
    }
    return null;
  }
}
