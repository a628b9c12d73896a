package hustings.model.network;

/** Decides the coins and draws that an event leaves open. */
@FunctionalInterface
public interface Chance {
  /** Where a search begins. */
  Chance LOWEST = (min, max) -> min;

  /** A value from min to max inclusive. */
  long pick(long min, long max);

  /** The time, or -1 outside an execution. */
  default long now() {
    return -1;
  }

  /** The same chance at some time. */
  default Chance at(long time) {
    return new Chance() {
      @Override
      public long pick(long min, long max) {
        return Chance.this.pick(min, max);
      }

      @Override
      public long now() {
        return time;
      }
    };
  }
}
