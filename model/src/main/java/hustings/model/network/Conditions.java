package hustings.model.network;

/**
 * What an algorithm is put through.
 *
 * @param fifo each link delivers in the order sent
 * @param earlyTimeouts any timer may fire at any time; otherwise only the earliest, and only when
 *     nothing is in flight
 */
public record Conditions(
    Starters starters, boolean fifo, boolean earlyTimeouts, Budget budget, Damage damage) {
  /** Any starters, on reliable FIFO links. */
  public static final Conditions DEFAULT =
      new Conditions(Starters.ANY, true, false, Budget.NONE, Damage.NONE);

  public Conditions with(Starters other) {
    return new Conditions(other, fifo, earlyTimeouts, budget, damage);
  }

  public Conditions with(Budget other) {
    return new Conditions(starters, fifo, earlyTimeouts, other, damage);
  }

  public Conditions with(Damage other) {
    return new Conditions(starters, fifo, earlyTimeouts, budget, other);
  }

  public Conditions unordered() {
    return new Conditions(starters, false, earlyTimeouts, budget, damage);
  }

  public Conditions withEarlyTimeouts() {
    return new Conditions(starters, fifo, true, budget, damage);
  }
}
