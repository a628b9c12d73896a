package hustings.model;

/** Takes a handler's effects. A message for a link that is down goes nowhere. */
public interface Outbox<M> {
  void send(int port, M message);

  /** Sends on every port. */
  void sendAll(M message);

  /** Sends on every port but one. */
  void sendAllExcept(int port, M message);

  /** Sets a timer that fires once, replacing any of that name. */
  default void set(String timer, long delay) {
    set(timer, delay, delay);
  }

  /**
   * Sets a timer that fires once, after a delay that is drawn at random from min to max inclusive.
   */
  void set(String timer, long min, long max);

  /** Sets a timer that sets itself again whenever it fires, such as a heartbeat. */
  void setPeriodic(String timer, long period);

  void cancel(String timer);

  /** Gives 0 to {@code outcomes - 1}, each equally likely. A check tries them all. */
  int choose(int outcomes);
}
