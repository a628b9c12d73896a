package hustings.verify.explore;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The maximal end components of a graph: strongly connected sets of states, with those of their
 * events whose coins never lead out. With probability 1, an endless run stays in one for good.
 */
final class EndComponents {
  private static final int NONE = -1;

  private final CalmGraph graph;
  private final BitSet kept;
  private final int[] component;
  private final List<int[]> found = new ArrayList<>();

  // Tarjan's algorithm, with its own stack for the calls.
  private final int[] order;
  private final int[] low;
  private final int[] open;
  private final int[] calls;
  private final int[] nextEdge;
  private int components;

  /** Finds those that use only some of the edges. */
  EndComponents(CalmGraph graph, IntPredicate usable) {
    this.graph = graph;
    kept = new BitSet(graph.edges() + 1);
    // Clearing a bit takes time to find the last one that is set, unless that is the last of all.
    kept.set(graph.edges());
    IntStream.range(0, graph.edges()).filter(usable).forEach(kept::set);
    component = new int[graph.size];
    order = new int[graph.size];
    low = new int[graph.size];
    open = new int[graph.size];
    calls = new int[graph.size];
    nextEdge = new int[graph.size];
    Deque<int[]> pending = new ArrayDeque<>(List.of(IntStream.range(0, graph.size).toArray()));
    while (!pending.isEmpty()) {
      for (int[] states : strongComponents(pending.pop())) {
        if (dropLeavingEvents(states)) {
          pending.push(states);
        } else if (states.length > 1 || edges(states[0]).findAny().isPresent()) {
          found.add(states);
        }
      }
    }
  }

  /** The states of each. */
  List<int[]> all() {
    return found;
  }

  /** The edges that stay inside a state's end component. */
  IntStream edges(int state) {
    return IntStream.range(graph.firstEdge(state), graph.firstEdge(state + 1)).filter(kept::get);
  }

  /** Says whether an edge inside went too, so that the states may no longer be connected. */
  private boolean dropLeavingEvents(int[] states) {
    boolean split = false;
    for (int state : states) {
      for (int edge = graph.firstEdge(state), end; edge < graph.firstEdge(state + 1); edge = end) {
        end = graph.nextEvent(edge);
        int inside = 0;
        for (int outcome = edge; outcome < end; outcome++) {
          int target = graph.target(outcome);
          inside +=
              kept.get(outcome)
                      && target != CalmGraph.UNKNOWN
                      && component[target] == component[state]
                  ? 1
                  : 0;
        }
        if (inside < end - edge) {
          split |= inside > 0;
          kept.clear(edge, end);
        }
      }
    }
    return split && states.length > 1;
  }

  /**
   * Kept edges lead only among the given states, or to unknown ones. Lone states with no loop are
   * left out.
   */
  private List<int[]> strongComponents(int[] states) {
    for (int state : states) {
      order[state] = 0;
      component[state] = NONE;
    }
    List<int[]> strong = new ArrayList<>();
    int visits = 0;
    int opened = 0;
    for (int root : states) {
      int depth = 0;
      for (int entering = order[root] == 0 ? root : NONE; entering != NONE || depth > 0; ) {
        if (entering != NONE) {
          order[entering] = ++visits;
          low[entering] = visits;
          nextEdge[entering] = graph.firstEdge(entering);
          open[opened++] = entering;
          calls[depth++] = entering;
        }
        int state = calls[depth - 1];
        entering = nextUnvisited(state);
        if (entering != NONE) {
          continue;
        }
        if (--depth > 0) {
          low[calls[depth - 1]] = Math.min(low[calls[depth - 1]], low[state]);
        }
        if (low[state] == order[state]) {
          int end = opened;
          do {
            component[open[--opened]] = components;
          } while (open[opened] != state);
          components++;
          if (end - opened > 1 || hasLoop(state)) {
            strong.add(Arrays.copyOfRange(open, opened, end));
          }
        }
      }
    }
    return strong;
  }

  private int nextUnvisited(int state) {
    while (nextEdge[state] < graph.firstEdge(state + 1)) {
      int edge = nextEdge[state]++;
      int target = graph.target(edge);
      if (kept.get(edge) && target != CalmGraph.UNKNOWN) {
        if (order[target] == 0) {
          return target;
        }
        low[state] = component[target] == NONE ? Math.min(low[state], order[target]) : low[state];
      }
    }
    return NONE;
  }

  private boolean hasLoop(int state) {
    for (int edge = graph.firstEdge(state); edge < graph.firstEdge(state + 1); edge++) {
      if (kept.get(edge) && graph.target(edge) == state) {
        return true;
      }
    }
    return false;
  }
}
