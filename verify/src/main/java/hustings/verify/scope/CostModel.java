package hustings.verify.scope;

import hustings.model.topology.Topology;
import hustings.verify.Result;
import hustings.verify.prove.IdProof;
import java.util.List;

/** Says how much can be covered whole. The answer never depends on the clock or the threads. */
public interface CostModel {
  /** What covering one step of a plan would take. */
  interface Estimate {
    /** Whether it is worth covering these configurations, which are that step's. */
    boolean affords(Sweep sweep);

    /** Whether something has already gone wrong here, so that nothing larger is needed. */
    default boolean failed() {
      return false;
    }

    /** Whether a proof is much the quicker way. */
    default boolean proved() {
      return false;
    }
  }

  /**
   * Sizes up a step.
   *
   * @param hardest its last network, in a few id orders
   * @param required it is covered in one id order whatever that costs
   */
  Estimate estimate(Sweep hardest, boolean required);

  /** Whether what was asked for is covered on this network, whatever that costs. */
  boolean requires(Topology network);

  /** How many id orders to sample on a network. */
  int sampledOrders(int nodes);

  /** Whether all orders of some ids stand for every assignment. */
  default boolean isOrderEnough() {
    return false;
  }

  /** A proof's result for each configuration, if it closes on all and is quick; otherwise none. */
  default List<Result> prove(IdProof proof, Sweep sweep) {
    return List.of();
  }
}
