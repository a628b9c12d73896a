package hustings.verify.prove;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Step 4: passes facts between the nodes of a component until nothing more follows. */
final class Inference {
  /** A node that may end undecided, and the state that it may end in. */
  record Straggler(int node, int state) {}

  private final Crossings crossings;
  private final LocalInference[] locals;

  /**
   * For each node, its component's nodes, smallest graph first. Large graphs are then searched
   * last, when most is known, and so least often.
   */
  private final int[][] components;

  /** Each node's place in its component. */
  private final int[] ranks;

  private final BitSet owingStart = new BitSet();

  Inference(
      LocalGraphs graphs,
      List<List<Integer>> nodesByComponent,
      UndecidedPart undecided,
      Crossings crossings,
      ProofLimits proofLimits) {
    this.crossings = crossings;
    locals = new LocalInference[graphs.configuration().nodes()];
    components = new int[locals.length][];
    ranks = new int[locals.length];
    for (List<Integer> component : nodesByComponent) {
      int[] nodes =
          component.stream()
              .sorted(Comparator.comparingLong(node -> graphs.of(node).edgeCount()))
              .mapToInt(Integer::intValue)
              .toArray();
      for (int rank = 0; rank < nodes.length; rank++) {
        int node = nodes[rank];
        components[node] = nodes;
        ranks[node] = rank;
        locals[node] =
            new LocalInference(new IndexedGraph(graphs, node, undecided, crossings, proofLimits));
        owingStart.set(node, graphs.of(node).isYetToStart(LocalGraph.INITIAL));
      }
    }
  }

  /** Whether a component cannot go quiet with no decision, after a node started first. */
  boolean forcesDecision(int firstStarter) {
    return propagate(firstStarter, PathKind.STARTS_FIRST, PathKind.UNDECIDED).isEmpty();
  }

  /** Finds a node that must know, but may be undecided when its component goes quiet. */
  Optional<Straggler> straggler(int firstDecider, IntPredicate mustKnow) {
    return propagate(firstDecider, PathKind.DECIDES_FIRST, PathKind.ANY)
        .flatMap(premises -> straggler(components[firstDecider], premises, mustKnow));
  }

  private Optional<Straggler> straggler(int[] nodes, Premise[] premises, IntPredicate mustKnow) {
    for (int rank = 0; rank < nodes.length; rank++) {
      int state =
          mustKnow.test(nodes[rank]) ? locals[nodes[rank]].undecidedEnd(premises[rank]) : -1;
      if (state >= 0) {
        return Optional.of(new Straggler(nodes[rank], state));
      }
    }
    return Optional.empty();
  }

  /** The premises at the fixed point, by rank, or nothing if they are contradictory. */
  private Optional<Premise[]> propagate(int first, PathKind ofFirst, PathKind ofOthers) {
    int[] nodes = components[first];
    Premise[] premises = new Premise[nodes.length];
    Arrays.fill(premises, new Premise(ofOthers));
    premises[ranks[first]] = new Premise(ofFirst);
    // Any other node may have done nothing, so nothing follows there until it is given a fact.
    BitSet due = new BitSet();
    for (int rank = 0; rank < nodes.length; rank++) {
      due.set(rank, nodes[rank] == first || owingStart.get(nodes[rank]));
    }
    for (int rank = due.nextSetBit(0); rank >= 0; rank = due.nextSetBit(0)) {
      due.clear(rank);
      LocalInference.Conclusion conclusion =
          locals[nodes[rank]].conclude(premises[rank]).orElse(null);
      if (conclusion == null) {
        return Optional.empty();
      }
      premises[rank] = conclusion.after();
      for (int fact : conclusion.news()) {
        int other = ranks[crossings.otherEnd(fact, nodes[rank])];
        if (other != rank) {
          premises[other] = premises[other].withGiven(fact);
          due.set(other);
        }
      }
    }
    return Optional.of(premises);
  }
}
