package hustings.verify.explore;

import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/**
 * Shows from the handlers' answers alone that the explored graph has no cycle, which usually saves
 * searching it for one.
 *
 * <p>Faults only spend their budget, so with no timers or rounds a cycle consists of deliveries.
 * Each of its answers then consumes a message that another of them sends, and lies on a cycle of
 * its node's own states. If no set of answers is like that, there is no cycle.
 */
final class LocalTermination {
  private record Move(ActorCell from, long consumes, HandlerResult answer) {}

  private LocalTermination() {}

  static boolean proves(Tables tables) {
    List<Move> moves = moves(tables);
    while (true) {
      moves = fed(moves, tables);
      if (moves.isEmpty()) {
        return true;
      }
      List<Move> cyclic = onLocalCycles(moves);
      if (cyclic.size() == moves.size()) {
        return false;
      }
      moves = cyclic;
    }
  }

  private static List<Move> moves(Tables tables) {
    List<Move> moves = new ArrayList<>();
    for (int node = 0; node < tables.nodes; node++) {
      ActorCell[] cells = tables.actors.get(node).cells();
      for (int id = 0; id < tables.actors.get(node).size(); id++) {
        for (int input = 0; input < cells[id].answers.length; input++) {
          for (HandlerResult answer = cells[id].answers[input];
              answer != null;
              answer = answer.other) {
            moves.add(new Move(cells[id], key(node, input), answer));
          }
        }
      }
    }
    return moves;
  }

  /** Drops, until there are none, the moves whose input no remaining move sends. */
  private static List<Move> fed(List<Move> moves, Tables tables) {
    List<Move> left = new ArrayList<>(moves);
    Set<Long> sent = new HashSet<>();
    do {
      sent.clear();
      for (Move move : left) {
        for (int index = 0; index < move.answer.ends.length; index++) {
          sent.add(key(tables.nodeAtEnd[move.answer.ends[index]], move.answer.inputs[index]));
        }
      }
    } while (left.removeIf(move -> !sent.contains(move.consumes)));
    return left;
  }

  private static List<Move> onLocalCycles(List<Move> moves) {
    Graph<ActorCell, DefaultEdge> graph = new DefaultDirectedGraph<>(null, DefaultEdge::new, false);
    for (Move move : moves) {
      graph.addVertex(move.from);
      graph.addVertex(move.answer.next);
      graph.addEdge(move.from, move.answer.next);
    }
    Map<ActorCell, Set<ActorCell>> components = new HashMap<>();
    for (Set<ActorCell> component :
        new KosarajuStrongConnectivityInspector<>(graph).stronglyConnectedSets()) {
      component.forEach(cell -> components.put(cell, component));
    }
    return moves.stream()
        .filter(move -> components.getOrDefault(move.from, Set.of()).contains(move.answer.next))
        .toList();
  }

  private static long key(int node, int input) {
    return (long) input * Topology.MAX_NODES + node;
  }
}
