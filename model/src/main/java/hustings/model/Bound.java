package hustings.model;

import hustings.model.topology.Topology;

/**
 * The most messages that any execution sends, the announcement included. It does not cover runs in
 * which the network duplicates messages.
 *
 * @param formula the limit as people read it
 */
public record Bound(String formula, Limit limit) {
  /** Works out the limit for one execution. */
  @FunctionalInterface
  public interface Limit {
    /**
     * Returns the limit.
     *
     * @param starters how many starts there were
     * @param faults how many crashes, recoveries and changes there were
     */
    long messages(Topology topology, long starters, long faults);
  }
}
