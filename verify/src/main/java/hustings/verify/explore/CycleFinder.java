package hustings.verify.explore;

import hustings.verify.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Looks for a cycle among the states that a search expanded, depth first. */
final class CycleFinder {
  private static final class Frame {
    final int state;
    final int[] successors;
    int tried;

    Frame(int state, int[] successors) {
      this.state = state;
      this.successors = successors;
    }
  }

  private final BreadthFirstSearch search;
  private final StateGraph graph;
  private final Limits limits;
  private boolean ranOutOfTime;

  CycleFinder(BreadthFirstSearch search, StateGraph graph, Limits limits) {
    this.search = search;
    this.graph = graph;
    this.limits = limits;
  }

  boolean ranOutOfTime() {
    return ranOutOfTime;
  }

  /** The states of a cycle, the first repeated at the end; or none. */
  List<Integer> find() {
    BitSet seen = new BitSet();
    BitSet finished = new BitSet();
    Deque<Frame> stack = new ArrayDeque<>();
    int root = initialState();
    seen.set(root);
    stack.push(new Frame(root, graph.successors(root)));
    long entered = 0;
    while (!stack.isEmpty()) {
      Frame top = stack.getFirst();
      if (top.tried == top.successors.length) {
        finished.set(stack.pop().state);
        continue;
      }
      int next = top.successors[top.tried++];
      if (seen.get(next)) {
        if (!finished.get(next) && graph.mayRepeat(next)) {
          return shortestCycleThrough(earliestOnCycle(stack, next));
        }
      } else if (wasExpanded(next)) {
        seen.set(next);
        stack.push(new Frame(next, graph.successors(next)));
        if (++entered % 4096 == 0) {
          limits.progress().report("states searched for cycles", entered, search.visited.size());
          ranOutOfTime = limits.isOutOfTime();
          if (ranOutOfTime) {
            break;
          }
        }
      }
    }
    return List.of();
  }

  private int initialState() {
    int part = 0;
    while (search.visited.start(1, part) == 0) {
      part++;
    }
    return Visited.name(part, 0);
  }

  private boolean wasExpanded(int state) {
    return Visited.index(state) < search.visited.start(search.expandedLevels, Visited.part(state));
  }

  private int earliestOnCycle(Deque<Frame> stack, int head) {
    List<Integer> cycle = new ArrayList<>(List.of(head));
    stack.stream().map(frame -> frame.state).takeWhile(state -> state != head).forEach(cycle::add);
    return Collections.min(cycle, Comparator.comparingInt(search.visited::level));
  }

  private List<Integer> shortestCycleThrough(int head) {
    Map<Integer, Integer> parents = new HashMap<>();
    Deque<Integer> queue = new ArrayDeque<>(List.of(head));
    while (!parents.containsKey(head)) {
      int state = queue.remove();
      for (int next : graph.successors(state)) {
        if (wasExpanded(next) && parents.putIfAbsent(next, state) == null) {
          queue.add(next);
        }
      }
    }
    List<Integer> cycle = new ArrayList<>(List.of(head));
    do {
      cycle.add(Objects.requireNonNull(parents.get(cycle.get(cycle.size() - 1))));
    } while (cycle.get(cycle.size() - 1) != head);
    Collections.reverse(cycle);
    return cycle;
  }
}
