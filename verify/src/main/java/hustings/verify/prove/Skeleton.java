package hustings.verify.prove;

import java.util.Arrays;

/**
 * A few of a passage's edges, by which each state still reaches all that it did. A node that keeps
 * a maximum can get to most states by many routes, and long searches need only one.
 */
final class Skeleton {
  private final int[][] inputsByState;

  /**
   * Leaves out an edge only if a kept one leads to its target, or to a state in a later strong
   * component that has an edge to its target. By induction on the components, no target is lost.
   */
  Skeleton(LocalGraph graph, Passage passage) {
    int[] inputs = passage.inputs();
    int[] component = graph.components();
    inputsByState = new int[component.length][];
    int[] coveredFrom = new int[component.length];
    Arrays.fill(coveredFrom, -1);
    long[] nearestFirst = new long[inputs.length];
    int[] kept = new int[inputs.length];
    for (int state = 0; state < component.length; state++) {
      int moves = 0;
      for (int input : inputs) {
        int target = passage.target(state, input);
        if (target != Passage.BLOCKED && target != state) {
          nearestFirst[moves++] = (long) -component[target] << Integer.SIZE | input;
        }
      }
      Arrays.sort(nearestFirst, 0, moves);
      int count = 0;
      for (int index = 0; index < moves; index++) {
        int input = (int) nearestFirst[index];
        int target = passage.target(state, input);
        if (coveredFrom[target] != state) {
          kept[count++] = input;
          coveredFrom[target] = state;
          if (component[target] != component[state]) {
            coverSuccessors(target, passage, coveredFrom, state);
          }
        }
      }
      inputsByState[state] = Arrays.copyOf(kept, count);
    }
  }

  private static void coverSuccessors(int of, Passage passage, int[] coveredFrom, int from) {
    for (int input : passage.inputs()) {
      int target = passage.target(of, input);
      if (target != Passage.BLOCKED) {
        coveredFrom[target] = from;
      }
    }
  }

  /** The inputs of the edges that are kept at a state. */
  int[] inputs(int state) {
    return inputsByState[state];
  }
}
