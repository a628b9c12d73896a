package hustings.verify.prove;

import hustings.model.network.Send;
import hustings.model.topology.Topology;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Step 1 again, without the decided states: what may happen while nobody has decided. It lies
 * inside the full graphs, so it is found from their tables with no handler calls.
 */
final class UndecidedPart {
  private final LocalGraphs graphs;
  private final Part[] parts;

  /** One node's share. */
  private static final class Part {
    final LocalGraph graph;
    final BitSet inputs = new BitSet();
    final BitSet newInputs = new BitSet();
    final BitSet effects = new BitSet();
    final BitSet newEffects = new BitSet();
    final Labels labels;
    final boolean[] reached;
    final int[] states;
    int stateCount;
    boolean hasDecidingEdge;

    Part(LocalGraph graph) {
      this.graph = graph;
      labels = new Labels(graph);
      reached = new boolean[graph.states().size()];
      states = new int[reached.length];
      reach(LocalGraph.INITIAL);
      Arrays.stream(graph.starts()).forEach(newInputs::set);
    }

    void grow() {
      inputs.or(newInputs);
      int[] fresh = newInputs.stream().toArray();
      int[] all = inputs.stream().toArray();
      newInputs.clear();
      int old = stateCount;
      for (int index = 0; index < stateCount; index++) {
        follow(states[index], index < old ? fresh : all);
      }
    }

    private void follow(int state, int[] someInputs) {
      int[] row = graph.row(state);
      for (int input : someInputs) {
        int edge = row[input];
        if (edge == LocalGraph.NO_EDGE) {
          continue;
        }
        int target = graph.target(state, edge);
        if (graph.isDecided(target)) {
          hasDecidingEdge = true;
          continue;
        }
        reach(target);
        int effect = graph.effect(edge);
        labels.add(input, effect);
        if (!effects.get(effect)) {
          effects.set(effect);
          newEffects.set(effect);
        }
      }
    }

    private void reach(int state) {
      if (!reached[state]) {
        reached[state] = true;
        states[stateCount++] = state;
      }
    }
  }

  /** Finds the part. No initial state may be decided. */
  UndecidedPart(LocalGraphs graphs, ProofWorkers workers, ProofLimits proofLimits) {
    this.graphs = graphs;
    parts = new Part[graphs.configuration().nodes()];
    Arrays.setAll(parts, node -> new Part(graphs.of(node)));
    for (Part[] due = parts; due.length > 0; due = withNewInputs()) {
      proofLimits.checkTime();
      Part[] growing = due;
      workers.run(growing.length, index -> growing[index].grow());
      Arrays.stream(growing).forEach(this::post);
    }
  }

  private Part[] withNewInputs() {
    return Arrays.stream(parts).filter(part -> !part.newInputs.isEmpty()).toArray(Part[]::new);
  }

  private void post(Part sender) {
    Topology topology = graphs.configuration().topology();
    int node = sender.graph.node();
    for (int effect : sender.newEffects.stream().toArray()) {
      for (Send send : sender.graph.effects().get(effect)) {
        Part receiver = parts[topology.neighbour(node, send.port())];
        for (int input : receiver.graph.inputNumbers(LocalGraphs.arrival(topology, node, send))) {
          if (!receiver.inputs.get(input)) {
            receiver.newInputs.set(input);
          }
        }
      }
    }
    sender.newEffects.clear();
  }

  /** The start, and the messages that may reach a node while nobody has decided. */
  int[] inputs(int node) {
    return parts[node].inputs.stream().toArray();
  }

  /** The labels on a node's edges in this part. */
  Labels labels(int node) {
    return parts[node].labels;
  }

  /** Whether one of its {@link #inputs} takes the node from this part to a decided state. */
  boolean mayDecideFirst(int node) {
    return parts[node].hasDecidingEdge;
  }
}
