package hustings.model.network;

/**
 * An outbox that also tells the time, for outside programs. No state holds it, so a search cannot.
 */
public interface TimeSource {
  /** The time since the execution began, in the unit of the timers. */
  long now();
}
