package hustings.verify.prove;

import hustings.verify.Heap;
import hustings.verify.Limits;
import hustings.verify.Reason;

/**
 * How far the prover goes. Local graphs are often infinite, since a node is fed each message any
 * number of times, so beside the user's limits there are allowances that grow with the network.
 * Giving {@code maxStates} can raise them.
 */
final class ProofLimits {
  private static final long EDGES_PER_NETWORK_NODE = 50_000;
  private static final long MOST_EDGES = 100_000_000;
  private static final long MOST_STEPS_FOR_COUNTING_NODES = 1_000;
  private static final long SPARE_STEPS = 64;
  private static final long HOPS_PER_NETWORK_NODE = 16;

  private final Limits limits;
  private final long nodes;
  private final long asked;

  ProofLimits(Limits limits, int nodes) {
    this.limits = limits;
    this.nodes = nodes;
    asked = limits.maxStates() == Long.MAX_VALUE ? 0 : limits.maxStates();
  }

  /** The most edges in one node's graph. */
  long edges() {
    return Math.max(asked, Math.min(EDGES_PER_NETWORK_NODE * nodes, MOST_EDGES));
  }

  /** The longest chain of states, each found from the one before, at a node. */
  long depth(int inputs) {
    return raised(SPARE_STEPS + Math.min(nodes, MOST_STEPS_FOR_COUNTING_NODES) + 2L * inputs);
  }

  /** The longest chain of messages, each first sent after the one before had become known. */
  long hops() {
    return raised(SPARE_STEPS + HOPS_PER_NETWORK_NODE * nodes);
  }

  /** The root, because states that grow along a chain take room as its square. */
  private long raised(long steps) {
    return Math.max(steps, (long) Math.sqrt((double) asked));
  }

  void checkStates(long states) {
    if (states > limits.maxStates()) {
      throw new UnclosedProofException(
          Reason.of(
              "the proof needs more than "
                  + limits.maxStates()
                  + " local states; raise --max-states",
              Reason.Limit.STATES));
    }
  }

  void checkTime() {
    if (limits.isOutOfTime()) {
      throw new UnclosedProofException(Reason.OUT_OF_TIME);
    }
  }

  void checkMemory() {
    if (Heap.isNearlyFull()) {
      throw new UnclosedProofException(Reason.OUT_OF_MEMORY);
    }
  }
}
