package hustings.verify;

import java.time.Duration;
import java.time.Instant;

/**
 * What a check may use. Reaching a limit makes it inconclusive.
 *
 * @param maxStates for each configuration
 * @param reduce whether schedules that cannot change the verdict may be left out
 */
public record Limits(
    long maxStates, Instant deadline, int threads, boolean reduce, Progress progress) {

  /** No limit but memory, on every core, with reduction. */
  public static Limits none() {
    return new Limits(
        Long.MAX_VALUE,
        Instant.MAX,
        Runtime.getRuntime().availableProcessors(),
        true,
        Progress.SILENT);
  }

  public Limits withMaxStates(long states) {
    return new Limits(states, deadline, threads, reduce, progress);
  }

  /** Ends after this long from now, or at the present deadline if that is sooner. */
  public Limits withTimeout(Duration timeout) {
    Instant end = Instant.now().plus(timeout);
    return new Limits(
        maxStates, end.isBefore(deadline) ? end : deadline, threads, reduce, progress);
  }

  public Limits withThreads(int count) {
    return new Limits(maxStates, deadline, count, reduce, progress);
  }

  public Limits withProgress(Progress listener) {
    return new Limits(maxStates, deadline, threads, reduce, listener);
  }

  public Limits unreduced() {
    return new Limits(maxStates, deadline, threads, false, progress);
  }

  public boolean isOutOfTime() {
    return !deadline.equals(Instant.MAX) && Instant.now().isAfter(deadline);
  }
}
