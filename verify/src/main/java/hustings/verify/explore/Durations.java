package hustings.verify.explore;

import hustings.model.network.TimeGrid;
import hustings.model.network.TimerSetting;
import hustings.model.network.Timing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The durations that an algorithm's timers have been seen to have, and the grids that suit them.
 */
final class Durations {
  /** An exact grid on which the longest timer takes more steps is first tried coarser. */
  private static final int MOST_STEPS = 24;

  private final Timing timing;
  private long unit;
  private long shortest = Long.MAX_VALUE;
  private long longest;
  private long shortestRange = Long.MAX_VALUE;

  Durations(Timing timing) {
    this.timing = timing.with(TimeGrid.UNKNOWN);
  }

  synchronized void add(List<TimerSetting> settings) {
    for (TimerSetting setting : settings) {
      unit = gcd(gcd(unit, timing.delay()), gcd(setting.min(), setting.max()));
      longest = Math.max(longest, setting.max());
      shortest =
          setting.max() == 0
              ? shortest
              : Math.min(shortest, setting.min() == 0 ? setting.max() : setting.min());
      shortestRange =
          setting.min() == setting.max() ? shortestRange : Math.min(shortestRange, setting.min());
    }
  }

  synchronized boolean hasRanges() {
    return shortestRange != Long.MAX_VALUE;
  }

  /** The grid that gives every order of events, and no others. */
  synchronized TimeGrid exact() {
    long spacing = unit;
    if (timing.drift() > 0 && hasRanges()) {
      // The drifted windows of neighbouring draws must leave no gap between them.
      while (spacing > 1 && spacing * 100 > 2L * timing.drift() * shortestRange) {
        spacing /= smallestFactor(spacing);
      }
    }
    return unit == 0 ? TimeGrid.UNKNOWN : spaced(spacing);
  }

  /** An exact grid with more moments in each range than another has. */
  TimeGrid finer(TimeGrid grid) {
    return spaced(grid.spacing() / smallestFactor(grid.spacing()));
  }

  private TimeGrid spaced(long spacing) {
    long ticks =
        gcd(
            gcd(timing.fastest(1), timing.slowest(1)),
            timing.delay() > 0 ? timing.ticksPerUnit() : 0);
    return new TimeGrid(spacing * ticks, spacing, false);
  }

  /** The grid to try after so many rounded ones have failed. The last is exact. */
  synchronized TimeGrid grid(int failures) {
    TimeGrid exact = exact();
    if (longest == 0 || timing.slowest(longest) / exact.step() <= MOST_STEPS) {
      return exact;
    }
    long step = (longest / unit <= MOST_STEPS ? unit : shortest) * timing.ticksPerUnit();
    // A timer that is rounded down to nothing would let time stand still.
    while (step > Math.max(1, timing.fastest(shortest))) {
      step /= 2;
    }
    step >>= Math.min(failures, Long.SIZE - 1);
    return step < 2 * exact.step()
        ? exact
        : new TimeGrid(step, Math.max(1, step / timing.ticksPerUnit()), true);
  }

  /** The same steps with drift rounded inward; null unless they divide every duration. */
  synchronized @Nullable TimeGrid narrowed(int failures) {
    TimeGrid grid = grid(failures);
    return grid.rounded() && unit * timing.ticksPerUnit() % grid.step() == 0
        ? new TimeGrid(grid.step(), grid.spacing(), false, true)
        : null;
  }

  /** What the reader should know of a search on a grid, if anything. */
  List<String> notes(TimeGrid grid) {
    if (grid.rounded()) {
      return List.of(
          "durations were rounded outward to steps of "
              + timing.words(grid.step())
              + ", which only adds executions");
    }
    return hasRanges() && grid.spacing() > 1
        ? List.of(
            "timer ranges were drawn in steps of "
                + grid.spacing()
                + ", which give every order of events")
        : List.of();
  }

  private static long smallestFactor(long number) {
    for (long factor = 2; factor <= Math.min(number / factor, 1000); factor++) {
      if (number % factor == 0) {
        return factor;
      }
    }
    return Math.max(1, number);
  }

  private static long gcd(long one, long other) {
    return other == 0 ? one : gcd(other, one % other);
  }
}
