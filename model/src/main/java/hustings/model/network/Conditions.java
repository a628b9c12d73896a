package hustings.model.network;

/**
 * What an algorithm is put through.
 *
 * @param fifo each link delivers in the order sent
 */
public record Conditions(
    Starters starters,
    boolean fifo,
    Timing timing,
    Budget budget,
    Damage damage,
    Selection selection) {
  /** Any starters, on reliable FIFO links. */
  public static final Conditions DEFAULT =
      new Conditions(
          Starters.ANY, true, Timing.PUNCTUAL, Budget.NONE, Damage.NONE, Selection.USUAL);

  public Conditions with(Starters other) {
    return new Conditions(other, fifo, timing, budget, damage, selection);
  }

  public Conditions withFifo(boolean other) {
    return new Conditions(starters, other, timing, budget, damage, selection);
  }

  public Conditions with(Timing other) {
    return new Conditions(starters, fifo, other, budget, damage, selection);
  }

  public Conditions with(Budget other) {
    return new Conditions(starters, fifo, timing, other, damage, selection);
  }

  public Conditions with(Damage other) {
    return new Conditions(starters, fifo, timing, budget, other, selection);
  }

  public Conditions with(Selection other) {
    return new Conditions(starters, fifo, timing, budget, damage, other);
  }

  public Conditions unordered() {
    return withFifo(false);
  }

  public Conditions withEarlyTimeouts() {
    return with(timing.withEarly(true));
  }

  public boolean earlyTimeouts() {
    return timing.early();
  }
}
