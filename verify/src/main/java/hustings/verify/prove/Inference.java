package hustings.verify.prove;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Step 4 in one component: passes facts between its nodes until nothing more follows. */
final class Inference {
  /** A node that may end undecided, and the state that it may end in. */
  record Straggler(int node, int state) {}

  private final Crossings crossings;

  /** Smallest graph first. Large ones are asked last, when most is known, and so least often. */
  private final int[] nodes;

  private final Map<Integer, Integer> ranks = new HashMap<>();
  private final Reasoner[] reasoners;
  private final BitSet owingStart = new BitSet();

  Inference(
      LocalGraphs graphs,
      List<Integer> component,
      UndecidedPart undecided,
      Crossings crossings,
      Allowance allowance) {
    this.crossings = crossings;
    nodes =
        component.stream()
            .sorted(Comparator.comparingLong(node -> graphs.of(node).edgeCount()))
            .mapToInt(Integer::intValue)
            .toArray();
    reasoners = new Reasoner[nodes.length];
    for (int rank = 0; rank < nodes.length; rank++) {
      int node = nodes[rank];
      ranks.put(node, rank);
      reasoners[rank] = new Reasoner(new Terrain(graphs, node, undecided, crossings, allowance));
      owingStart.set(rank, graphs.of(node).owesStart());
    }
  }

  /** Whether the component cannot go quiet with no decision, after a node started first. */
  boolean forcesDecision(int firstStarter) {
    return !propagate(premises(firstStarter, Course.STARTS_FIRST, Course.UNDECIDED), firstStarter);
  }

  /** Finds a node that may be undecided when the component goes quiet, after one decided first. */
  Optional<Straggler> straggler(int firstDecider) {
    Premise[] premises = premises(firstDecider, Course.DECIDES_FIRST, Course.ANY);
    if (propagate(premises, firstDecider)) {
      for (int rank = 0; rank < nodes.length; rank++) {
        int state = reasoners[rank].undecidedEnd(premises[rank]);
        if (state >= 0) {
          return Optional.of(new Straggler(nodes[rank], state));
        }
      }
    }
    return Optional.empty();
  }

  private Premise[] premises(int first, Course ofFirst, Course ofOthers) {
    Premise[] premises = new Premise[nodes.length];
    Arrays.fill(premises, Premise.of(ofOthers));
    premises[rank(first)] = Premise.of(ofFirst);
    return premises;
  }

  /** Extends the premises to their fixed point. Returns false at a contradiction. */
  private boolean propagate(Premise[] premises, int first) {
    BitSet due = new BitSet();
    due.or(owingStart);
    due.set(rank(first));
    for (int rank = due.nextSetBit(0); rank >= 0; rank = due.nextSetBit(0)) {
      due.clear(rank);
      Optional<Reasoner.Conclusion> conclusion = reasoners[rank].conclude(premises[rank]);
      if (conclusion.isEmpty()) {
        return false;
      }
      premises[rank] = conclusion.get().after();
      for (int fact : conclusion.get().news()) {
        int other = rank(crossings.otherEnd(fact, nodes[rank]));
        if (other != rank) {
          premises[other] = premises[other].withGiven(fact);
          due.set(other);
        }
      }
    }
    return true;
  }

  private int rank(int node) {
    return Objects.requireNonNull(ranks.get(node));
  }
}
