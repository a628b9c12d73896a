package hustings.model.network;

import java.util.Locale;

/** What a check can find broken. The first five are the election properties, per component. */
public enum Property {
  /** No two nodes hold different leaders. */
  AGREEMENT,
  /** The leader is a live node, and the one that the algorithm promises. */
  VALIDITY,
  /** A node never changes or forgets its leader. */
  STABILITY,
  /**
   * Once the network is quiet, if some node started, all know the leader and none is a candidate.
   * If the algorithm does not announce the leader, this is asked only of the winner.
   */
  COMPLETION,
  /** No execution is infinite. */
  TERMINATION,
  /**
   * An outside program gives each input one proper reply, or else is {@code broken}. Of two equally
   * short traces a search reports the earlier property, and this one must come before a cut-off.
   */
  PROTOCOL,
  /** An execution sends no more messages than the algorithm declares. */
  BOUND,
  /** No handler throws, uses knowledge that it did not declare, or sends where it may not. */
  EXCEPTION,
  /** A handler always gives the same answer to the same input. */
  DETERMINISM,
  /** An implementation does what the reference does. */
  CONFORMANCE;

  /** The name that users see. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
