package hustings.verify.prove;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;

/** One node's graph with what a {@link PathSearch} needs to know about it. */
final class IndexedGraph {
  private final LocalGraph graph;
  private final String name;
  private final Crossings crossings;
  private final int[] undecidedInputs;
  private final int[][] undecidedEffects;
  private final int[] allInputs;
  private final ProofLimits proofLimits;
  private final Map<Integer, AtomicReferenceArray<int[]>> skeletons = new ConcurrentHashMap<>();

  IndexedGraph(
      LocalGraphs graphs,
      int node,
      UndecidedPart undecided,
      Crossings crossings,
      ProofLimits proofLimits) {
    graph = graphs.of(node);
    name = graphs.configuration().describe(node);
    this.crossings = crossings;
    this.proofLimits = proofLimits;
    undecidedInputs = undecided.inputs(node);
    allInputs = IntStream.range(0, graph.inputs().size()).toArray();
    undecidedEffects =
        IntStream.of(allInputs).mapToObj(undecided.labels(node)::effectsOf).toArray(int[][]::new);
  }

  LocalGraph graph() {
    return graph;
  }

  String name() {
    return name;
  }

  int[][] factsByInput() {
    return crossings.byInput(graph.node());
  }

  int[][] factsByEffect() {
    return crossings.byEffect(graph.node());
  }

  int[] undecidedInputs() {
    return undecidedInputs;
  }

  /** The effects that an input has on the edges of the undecided part. */
  int[] undecidedEffects(int input) {
    return undecidedEffects[input];
  }

  int[] allInputs() {
    return allInputs;
  }

  /** The skeleton of the undecided part without a fact. Many cases ask about the same few facts. */
  ReachabilityEdges undecidedSkeleton(int fact) {
    return new ReachabilityEdges(
        graph,
        new Subgraph(this, true, fact),
        skeletons.computeIfAbsent(
            fact, unused -> new AtomicReferenceArray<>(graph.states().size())));
  }

  ProofLimits proofLimits() {
    return proofLimits;
  }
}
