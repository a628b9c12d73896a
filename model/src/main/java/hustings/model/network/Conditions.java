package hustings.model.network;

import hustings.model.InvalidInputException;

/**
 * What an algorithm is put through.
 *
 * @param fifo each link delivers in the order sent
 * @param earlyTimeouts any timer may fire at any time; otherwise only the earliest, and only when
 *     nothing is in flight
 * @param beats how often a periodic timer may fire, or be put off, between one fault and the next
 */
public record Conditions(
    Starters starters,
    boolean fifo,
    boolean earlyTimeouts,
    Budget budget,
    Damage damage,
    int beats) {
  public static final int USUAL_BEATS = 2;

  /** Any starters, on reliable FIFO links. */
  public static final Conditions DEFAULT =
      new Conditions(Starters.ANY, true, false, Budget.NONE, Damage.NONE);

  public Conditions {
    if (beats < 1) {
      throw new InvalidInputException("a periodic timer needs at least one beat");
    }
  }

  /** With the usual number of beats. */
  public Conditions(
      Starters starters, boolean fifo, boolean earlyTimeouts, Budget budget, Damage damage) {
    this(starters, fifo, earlyTimeouts, budget, damage, USUAL_BEATS);
  }

  public Conditions withBeats(int count) {
    return new Conditions(starters, fifo, earlyTimeouts, budget, damage, count);
  }

  public Conditions with(Starters other) {
    return new Conditions(other, fifo, earlyTimeouts, budget, damage, beats);
  }

  public Conditions with(Budget other) {
    return new Conditions(starters, fifo, earlyTimeouts, other, damage, beats);
  }

  public Conditions with(Damage other) {
    return new Conditions(starters, fifo, earlyTimeouts, budget, other, beats);
  }

  public Conditions unordered() {
    return new Conditions(starters, false, earlyTimeouts, budget, damage, beats);
  }

  public Conditions withEarlyTimeouts() {
    return new Conditions(starters, fifo, true, budget, damage, beats);
  }
}
