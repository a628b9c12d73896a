package hustings.model;

/** Takes a handler's effects. A message for a link that is down goes nowhere. */
public interface Outbox<M> {
  void send(int port, M message);

  /** Sends on every port. */
  void sendAll(M message);

  /** Sends on every port but one. */
  void sendAllExcept(int port, M message);

  /** Sets a timer that fires once, replacing any of that name. */
  void set(String timer, long delay);

  /**
   * Sets a timer that repeats, such as a heartbeat or its watchdog. So that runs end, it has only a
   * few beats between one network fault and the next. Firing uses a beat, and so does being put
   * off.
   */
  void setPeriodic(String timer, long period);

  void cancel(String timer);
}
