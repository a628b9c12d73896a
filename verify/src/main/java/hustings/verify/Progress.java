package hustings.verify;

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
}
