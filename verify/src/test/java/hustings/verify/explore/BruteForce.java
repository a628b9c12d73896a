package hustings.verify.explore;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Reaction;
import hustings.model.network.Referee;
import hustings.model.network.Rules;
import hustings.model.network.Snapshot;
import hustings.model.network.World;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jgrapht.Graph;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DirectedPseudograph;

/**
 * The plainest search of the shared semantics, with none of the engine's tables or short cuts.
 *
 * @param shortest the length of the shortest violation other than a loop, or -1
 */
record BruteForce(int states, int transitions, int shortest, boolean loops, boolean elects) {
  static BruteForce of(Configuration configuration) {
    Graph<Integer, DefaultEdge> graph = new DirectedPseudograph<>(DefaultEdge.class);
    Snapshot initial = World.initial(configuration).snapshot();
    Map<Snapshot, Integer> numbers = new HashMap<>(Map.of(initial, 0));
    List<Integer> depths = new ArrayList<>(List.of(0));
    Deque<Snapshot> queue = new ArrayDeque<>(List.of(initial));
    graph.addVertex(0);
    int shortest = Integer.MAX_VALUE;
    boolean elects = false;
    List<Integer> awaitingAStart = new ArrayList<>();
    while (!queue.isEmpty() && depths.get(numbers.get(queue.peek())) < shortest) {
      int from = numbers.get(queue.peek());
      World world = World.of(configuration, queue.remove());
      if (new Referee(world).review() != null) {
        shortest = depths.get(from);
      }
      if (world.awaitedStarts() > 0) {
        awaitingAStart.add(from);
      }
      elects |= Referee.hasElected(world);
      for (Event event : Rules.events(world)) {
        World next = world.copy();
        Reaction reaction = next.apply(event).reaction();
        if (reaction != null && reaction.violation() != null) {
          shortest = Math.min(shortest, depths.get(from) + 1);
        }
        Snapshot snapshot = next.snapshot();
        if (numbers.putIfAbsent(snapshot, numbers.size()) == null) {
          graph.addVertex(depths.size());
          depths.add(depths.get(from) + 1);
          queue.add(snapshot);
        }
        graph.addEdge(from, numbers.get(snapshot));
      }
    }
    boolean safe = shortest == Integer.MAX_VALUE;
    int transitions = graph.edgeSet().size();
    graph.removeAllVertices(awaitingAStart);
    boolean loops = safe && new CycleDetector<>(graph).detectCycles();
    return new BruteForce(numbers.size(), transitions, safe ? -1 : shortest, loops, elects);
  }
}
