package hustings.verify.prove;

import java.util.Arrays;

/** The edges of a node's graph, or of its undecided part, that do without some fact. */
final class Subgraph {
  /** As the fact to do without: every edge will do. */
  static final int NO_FACT = -1;

  /** As a target: the input has no edge here. */
  static final int BLOCKED = -1;

  private final LocalGraph graph;
  private final boolean undecidedOnly;
  private final int[] inputs;
  private final boolean[] blockedEffects;

  Subgraph(IndexedGraph indexed, boolean undecidedOnly, int fact) {
    graph = indexed.graph();
    this.undecidedOnly = undecidedOnly;
    inputs =
        without(indexed, undecidedOnly ? indexed.undecidedInputs() : indexed.allInputs(), fact);
    int[][] factsByEffect = indexed.factsByEffect();
    blockedEffects = new boolean[factsByEffect.length];
    for (int effect = 0; effect < blockedEffects.length; effect++) {
      blockedEffects[effect] = has(factsByEffect[effect], fact);
    }
  }

  /** Those of some inputs that do not bring a fact. */
  static int[] without(IndexedGraph indexed, int[] inputs, int fact) {
    int[] rest = new int[inputs.length];
    int count = 0;
    for (int input : inputs) {
      if (!has(indexed.factsByInput()[input], fact)) {
        rest[count++] = input;
      }
    }
    return Arrays.copyOf(rest, count);
  }

  private static boolean has(int[] facts, int wanted) {
    for (int fact : facts) {
      if (fact == wanted) {
        return true;
      }
    }
    return false;
  }

  int[] inputs() {
    return inputs;
  }

  boolean allows(int effect) {
    return !blockedEffects[effect];
  }

  /** Where one of the {@link #inputs} leads, or {@link #BLOCKED}. */
  int target(int state, int input) {
    int edge = graph.row(state)[input];
    if (edge == LocalGraph.NO_EDGE || blockedEffects[graph.effect(edge)]) {
      return BLOCKED;
    }
    int target = graph.target(state, edge);
    return undecidedOnly && graph.isDecided(target) ? BLOCKED : target;
  }
}
