package hustings.verify;

import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a check may use. Reaching a limit makes it inconclusive.
 *
 * @param maxStates for each configuration
 * @param reductions those that may be used, where they apply
 */
public record Limits(
    long maxStates, Instant deadline, int threads, Set<Reduction> reductions, Progress progress) {

  /** No limit but memory, on every core, with reduction. */
  public static Limits none() {
    return new Limits(
        Long.MAX_VALUE,
        Instant.MAX,
        Runtime.getRuntime().availableProcessors(),
        Set.of(Reduction.values()),
        Progress.SILENT);
  }

  public Limits withMaxStates(long states) {
    return new Limits(states, deadline, threads, reductions, progress);
  }

  /** Ends after this long from now, or at the present deadline if that is sooner. */
  public Limits withTimeout(Duration timeout) {
    Instant end = Instant.now().plus(timeout);
    return new Limits(
        maxStates, end.isBefore(deadline) ? end : deadline, threads, reductions, progress);
  }

  public Limits withThreads(int count) {
    return new Limits(maxStates, deadline, count, reductions, progress);
  }

  public Limits withProgress(Progress listener) {
    return new Limits(maxStates, deadline, threads, reductions, listener);
  }

  public Limits with(Set<Reduction> only) {
    return new Limits(maxStates, deadline, threads, only, progress);
  }

  public Limits without(Reduction unwanted) {
    return with(reductions.stream().filter(each -> each != unwanted).collect(Collectors.toSet()));
  }

  public Limits unreduced() {
    return with(Set.of());
  }

  /** Whether any states may be left out. */
  public boolean reduce() {
    return !reductions.isEmpty();
  }

  public boolean uses(Reduction reduction) {
    return reductions.contains(reduction);
  }

  public boolean isOutOfTime() {
    return !deadline.equals(Instant.MAX) && Instant.now().isAfter(deadline);
  }
}
