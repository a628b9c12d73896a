package hustings.model.network;

/**
 * The moments that a search tries. The rules allow any moment, but where the step divides every
 * duration, its multiples give every order of events that finer ones do.
 *
 * @param step in ticks; 0 goes straight from one deadline to the next
 * @param spacing between the values that are drawn from a timer's range; 0 draws only its ends
 * @param rounded durations are widened to multiples of the step, and each draw stands for the
 *     values up to the next. That adds executions, so it can show that a property holds, but not
 *     that it fails
 * @param narrowed drifted durations are narrowed to multiples of the step. That leaves executions
 *     out, so it can show that a property fails, but not that it holds
 */
public record TimeGrid(long step, long spacing, boolean rounded, boolean narrowed) {
  public static final TimeGrid UNKNOWN = new TimeGrid(0, 0, false);

  public TimeGrid(long step, long spacing, boolean rounded) {
    this(step, spacing, rounded, false);
  }

  /** What stands for the least that a duration can be. */
  long least(long ticks) {
    return rounded ? down(ticks) : narrowed ? down(ticks + step - 1) : ticks;
  }

  long most(long ticks) {
    return rounded ? down(ticks + step - 1) : narrowed ? down(ticks) : ticks;
  }

  private long down(long ticks) {
    return ticks - ticks % step;
  }

  /** The value to try after one that was drawn from a range, which ends at max. */
  long after(long drawn, long max) {
    return spacing == 0 ? max : Math.min(max, drawn + spacing);
  }

  /** The largest value that a draw stands for. */
  long upTo(long drawn, long max) {
    return rounded ? Math.min(max, drawn + spacing - 1) : drawn;
  }
}
