package hustings.model.network;

/**
 * A running timer. It holds the time that remains and no clock, so that heartbeats come back to the
 * same state.
 *
 * @param earliest the ticks until it may fire
 * @param latest the ticks until it must
 * @param period what it sets itself to when it fires, or 0 if it fires once
 */
public record Timer(String name, long earliest, long latest, long period) {
  public boolean isPeriodic() {
    return period > 0;
  }

  public boolean mayFire() {
    return earliest == 0;
  }

  /** Whether time cannot pass until it has fired. */
  public boolean isDue() {
    return latest == 0;
  }

  Timer elapsed(long ticks) {
    return new Timer(name, Math.max(0, earliest - ticks), latest - ticks, period);
  }
}
