package hustings.model.network;

import hustings.model.InvalidInputException;

/**
 * How messages and timers keep time. Under drift, time is counted in hundredths of the algorithm's
 * own unit, so that every drifted duration is whole.
 *
 * @param early until the calm, any timer may fire at any moment and no time is kept
 * @param delay the longest that a message takes
 * @param drift the percentage by which a timer may run fast or slow
 * @param grid which moments a search tries
 */
public record Timing(boolean early, long delay, int drift, TimeGrid grid) {
  public static final Timing PUNCTUAL = new Timing(false, 0, 0, TimeGrid.UNKNOWN);

  /** Longer durations count as this, which leaves room to scale and add them. */
  static final long LONGEST = Long.MAX_VALUE / 1000;

  public Timing {
    if (delay < 0 || delay > LONGEST) {
      throw new InvalidInputException("the delay must be from 0 to " + LONGEST);
    } else if (drift < 0 || drift > 99) {
      throw new InvalidInputException("the drift must be from 0 to 99 percent");
    }
  }

  public Timing withEarly(boolean other) {
    return new Timing(other, delay, drift, grid);
  }

  public Timing withDelay(long other) {
    return new Timing(early, other, drift, grid);
  }

  public Timing withDrift(int other) {
    return new Timing(early, delay, other, grid);
  }

  public Timing with(TimeGrid other) {
    return new Timing(early, delay, drift, other);
  }

  /** How many ticks make one of the algorithm's units. */
  public int ticksPerUnit() {
    return drift == 0 ? 1 : 100;
  }

  /** The fewest ticks that a timer of some duration takes. */
  public long fastest(long duration) {
    return grid.least(duration * (ticksPerUnit() - drift));
  }

  /** The most ticks that it takes. */
  public long slowest(long duration) {
    return grid.most(duration * (ticksPerUnit() + drift));
  }

  /** The most ticks that a message takes. */
  public long longestFlight() {
    return grid.most(delay * ticksPerUnit());
  }

  /** So many ticks in the algorithm's unit. */
  public String words(long ticks) {
    long rest = ticks % ticksPerUnit();
    return ticks / ticksPerUnit()
        + (rest == 0 ? "" : rest % 10 == 0 ? "." + rest / 10 : (rest < 10 ? ".0" : ".") + rest);
  }
}
