package hustings.verify.logs;

import hustings.model.Fault;
import hustings.model.network.Configuration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks, depth first, for an execution that explains all the lines. With no faults allowed there is
 * only one way on, and with few the first way tried is nearly always right.
 */
final class ExplanationSearch {
  /** How much may be undone, in lines and in nodes and ports copied. */
  private static final long MOST_WASTED = 3_000_000;

  private record Fork(PartialExecution execution, Iterator<Predicate<PartialExecution>> choices) {}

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
        && !network.configuration().spec().rounds()
        && !network.configuration().spec().quorum()) {
      exhaustive = true;
      explore(new PartialExecution(network), true);
    }
  }

  /** How the run ends, if all its lines are explained. */
  @Nullable FinalState ending() {
    return ending;
  }

  /** The execution that explains the most lines. */
  PartialExecution furthest() {
    return furthest;
  }

  /** Whether no execution was left untried. */
  boolean wasExhaustive() {
    // Where messages are lost freely, an original is always preferred to a copy.
    return exhaustive
        && !(network.configuration().conditions().budget().allows(Fault.DUPLICATE)
            && IntStream.range(0, network.configuration().nodes()).anyMatch(furthest::losesFreely));
  }

  private boolean isSettled() {
    return !furthest.wrong().isEmpty() || (ending != null && ending.isFinished());
  }

  private void explore(PartialExecution first, boolean everything) {
    Deque<Fork> forks = new ArrayDeque<>();
    Set<Object> seen = new HashSet<>();
    long wasted = 0;
    boolean descending = !everything;
    PartialExecution execution = first;
    while (execution != null) {
      long before = execution.explained();
      if (!everything) {
        execution.advance();
      }
      wasted += descending ? 0 : size + execution.explained() - before;
      List<Predicate<PartialExecution>> choices =
          visit(execution) ? Continuations.of(execution, everything) : List.of();
      if (isSettled()) {
        return;
      } else if (wasted > MOST_WASTED) {
        exhaustive = false;
        return;
      }
      descending &= !choices.isEmpty();
      if (!choices.isEmpty() && (descending || seen.add(execution.key()))) {
        forks.push(new Fork(execution, choices.iterator()));
      }
      execution = nextChoice(forks);
    }
  }

  /** Takes note of an execution, and says whether it has lines left. */
  private boolean visit(PartialExecution execution) {
    if (isFurther(execution) || !execution.wrong().isEmpty()) {
      furthest = execution;
    }
    if (execution.explained() == lines) {
      FinalState found = FinalState.of(execution);
      ending = ending == null || found.isFinished() ? found : ending;
    }
    return execution.explained() < lines;
  }

  /** Between rounds every node only waits, so what is wrong shows once the next has begun. */
  private boolean isFurther(PartialExecution execution) {
    return execution.explained() > furthest.explained()
        || (execution.explained() == furthest.explained()
            && furthest.isBetweenRounds()
            && !execution.isBetweenRounds());
  }

  private static @Nullable PartialExecution nextChoice(Deque<Fork> forks) {
    while (!forks.isEmpty()) {
      Fork fork = forks.element();
      Predicate<PartialExecution> choice = fork.choices().next();
      if (!fork.choices().hasNext()) {
        forks.pop();
      }
      PartialExecution next = new PartialExecution(fork.execution());
      if (choice.test(next) || !next.wrong().isEmpty()) {
        return next;
      }
    }
    return null;
  }
}
