package hustings.verify.prove;

import hustings.model.network.Configuration;
import hustings.model.network.Input;
import hustings.model.network.Send;
import hustings.model.topology.Topology;
import hustings.verify.prove.UnclosedProofException.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/**
 * Step 3: every execution is finite. In an infinite one, nodes would sooner or later take only
 * edges that lie on cycles, and the messages on those edges would have to keep causing each other.
 */
final class Termination {
  /** A message on its way to a node. */
  private record Arrival(int node, Input input) {}

  private record Arrow(Arrival consumed, Arrival sent) {}

  private Termination() {}

  static void require(LocalGraphs graphs, ProofWorkers workers, ProofLimits proofLimits) {
    Configuration configuration = graphs.configuration();
    List<List<Arrow>> arrows =
        workers.map(
            configuration.nodes(),
            node -> {
              proofLimits.checkTime();
              return arrows(configuration.topology(), graphs.of(node));
            });
    Graph<Arrival, DefaultEdge> causes = new DefaultDirectedGraph<>(DefaultEdge.class);
    for (List<Arrow> atNode : arrows) {
      atNode.forEach(arrow -> Graphs.addEdgeWithVertices(causes, arrow.consumed(), arrow.sent()));
    }
    Set<Arrival> cyclic = onCycles(causes);
    for (Arrival arrival : causes.vertexSet()) {
      if (cyclic.contains(arrival)) {
        throw Step.TERMINATION.fails(
            configuration.describe(arrival.node())
                + " may receive "
                + ProofWords.input(arrival.input())
                + " for ever, since what it sends in answer can bring that message back");
      }
    }
  }

  private static Set<Arrival> onCycles(Graph<Arrival, DefaultEdge> causes) {
    Set<Arrival> cyclic = new HashSet<>();
    for (Set<Arrival> group :
        new KosarajuStrongConnectivityInspector<>(causes).stronglyConnectedSets()) {
      Arrival any = group.iterator().next();
      if (group.size() > 1 || causes.containsEdge(any, any)) {
        cyclic.addAll(group);
      }
    }
    return cyclic;
  }

  private static List<Arrow> arrows(Topology topology, LocalGraph graph) {
    int[] component = graph.components();
    Labels repeatable = new Labels(graph);
    for (int state = 0; state < component.length; state++) {
      int[] row = graph.row(state);
      for (int input = 0; input < row.length; input++) {
        int edge = row[input];
        if (edge != LocalGraph.NO_EDGE
            && graph.effect(edge) != LocalGraph.SILENT
            && component[graph.target(state, edge)] == component[state]) {
          repeatable.add(input, graph.effect(edge));
        }
      }
    }
    List<Arrow> arrows = new ArrayList<>();
    for (int input = 0; input < graph.inputs().size(); input++) {
      Arrival consumed = new Arrival(graph.node(), graph.inputs().get(input));
      for (int effect : repeatable.effectsOf(input)) {
        for (Send send : graph.effects().get(effect)) {
          int receiver = topology.neighbour(graph.node(), send.port());
          Input arrives = LocalGraphs.arrival(topology, graph.node(), send);
          arrows.add(new Arrow(consumed, new Arrival(receiver, arrives)));
        }
      }
    }
    return arrows;
  }
}
