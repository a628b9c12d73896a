package hustings.model.network;

/**
 * A node's timer. A periodic one stays on record when cancelled, so that it cannot gain beats by
 * being set again.
 *
 * @param remaining the time until it fires; always 0 under early timeouts, where time is not kept
 * @param period how often it repeats, or 0 if it fires once
 * @param beats how many more times it may fire or be put off
 */
public record Timer(String name, long remaining, long period, int beats, boolean armed) {

  public boolean isPeriodic() {
    return period > 0;
  }

  public boolean isPending() {
    return armed && beats > 0;
  }

  Timer elapsed(long time) {
    return isPending() ? new Timer(name, remaining - time, period, beats, true) : this;
  }

  Timer renewed(int fresh) {
    return isPeriodic() ? new Timer(name, remaining, period, fresh, armed) : this;
  }
}
