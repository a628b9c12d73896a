package hustings.verify;

import java.time.Duration;

/** Hears how long work is going. Calls are cheap, and may come from several threads. */
@FunctionalInterface
public interface Progress {
  Progress SILENT = (unit, done, total) -> {};

  /** Stands for a total that is not known. */
  long UNKNOWN = -1;

  /**
   * Reports the work so far.
   *
   * @param unit what is being counted, in the plural
   */
  void report(String unit, long done, long total);

  /**
   * How far a search has got.
   *
   * @param unit what its states are called
   * @param depth the steps from its beginning to the states that it is expanding
   */
  record Search(String unit, long states, int depth, Duration elapsed) {}

  default void report(Search search) {
    report(search.unit(), search.states(), UNKNOWN);
  }

  /** The same, for a search that is one part of some larger work. */
  default void report(String unit, long done, long total, Search search) {
    report(unit, done, total);
  }
}
