package hustings.verify.prove;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * A few of a subgraph's edges, by which each state still reaches all that it did. A node that keeps
 * a maximum can get to most states by many routes, and long searches need only one.
 *
 * <p>An edge is left out only if a kept one leads to its target, or to a state in a later strong
 * component that has an edge to its target. By induction on the components, no target is lost.
 */
final class ReachabilityEdges {
  private final Subgraph subgraph;
  private final int[] component;
  private final AtomicReferenceArray<int[]> inputsByState;

  /** For each state, the last state from which the kept edges were found to cover it. */
  private final int[] coveredFrom;

  private final long[] nearestFirst;
  private final int[] kept;

  /**
   * Makes one thread's view of the skeleton.
   *
   * @param inputsByState the choices so far, which all searches of this subgraph share and add to
   */
  ReachabilityEdges(
      LocalGraph graph, Subgraph subgraph, AtomicReferenceArray<int[]> inputsByState) {
    this.subgraph = subgraph;
    this.inputsByState = inputsByState;
    component = graph.components();
    coveredFrom = new int[component.length];
    Arrays.fill(coveredFrom, -1);
    nearestFirst = new long[subgraph.inputs().length];
    kept = new int[nearestFirst.length];
  }

  /** The inputs of the edges that are kept at a state. */
  int[] inputs(int state) {
    int[] inputs = inputsByState.get(state);
    if (inputs == null) {
      inputs = choose(state);
      inputsByState.set(state, inputs);
    }
    return inputs;
  }

  private int[] choose(int state) {
    int moves = 0;
    for (int input : subgraph.inputs()) {
      int target = subgraph.target(state, input);
      if (target != Subgraph.BLOCKED && target != state) {
        nearestFirst[moves++] = ((long) -component[target] << Integer.SIZE) | input;
      }
    }
    Arrays.sort(nearestFirst, 0, moves);
    int count = 0;
    for (int index = 0; index < moves; index++) {
      int input = (int) nearestFirst[index];
      int target = subgraph.target(state, input);
      if (coveredFrom[target] != state) {
        kept[count++] = input;
        coveredFrom[target] = state;
        if (component[target] != component[state]) {
          coverSuccessors(target, state);
        }
      }
    }
    return Arrays.copyOf(kept, count);
  }

  private void coverSuccessors(int of, int from) {
    for (int input : subgraph.inputs()) {
      int target = subgraph.target(of, input);
      if (target != Subgraph.BLOCKED) {
        coveredFrom[target] = from;
      }
    }
  }
}
