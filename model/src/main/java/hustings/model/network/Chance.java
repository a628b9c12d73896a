package hustings.model.network;

/** Decides the coins and draws that an event leaves open. */
@FunctionalInterface
public interface Chance {
  /** Where a search begins. */
  Chance LOWEST = (min, max) -> min;

  /** A value from min to max inclusive. */
  long pick(long min, long max);
}
