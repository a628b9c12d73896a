package hustings.model.network;

import hustings.model.InvalidInputException;

/**
 * How far a search follows an election whose terms can rise for ever.
 *
 * @param storm the highest term that the storm reaches
 * @param calmFrom the highest at which the calm begins
 * @param settleWithin how many more the calm may use
 */
public record Terms(long storm, long calmFrom, long settleWithin) {
  /** For a single run, which ends by itself. */
  public static final Terms UNBOUNDED = new Terms(Long.MAX_VALUE, Long.MAX_VALUE, 0);

  /** The calm is much the larger search, so it begins from fewer states. */
  public static final Terms USUAL = new Terms(2, 1, 3);

  public Terms {
    if (storm < 0 || calmFrom < 0 || settleWithin < 0 || calmFrom + settleWithin < 0) {
      throw new InvalidInputException("a number of terms cannot be negative");
    }
  }

  public boolean isBounded() {
    return storm != Long.MAX_VALUE;
  }

  /** The highest term that the calm may use. */
  public long last() {
    return calmFrom + settleWithin;
  }
}
