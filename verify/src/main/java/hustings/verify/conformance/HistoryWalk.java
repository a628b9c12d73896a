package hustings.verify.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import hustings.model.network.Contents;
import hustings.model.network.Reaction;
import hustings.verify.Limits;
import hustings.verify.conformance.ReplyComparer.Point;
import hustings.verify.explore.LabelledGraph.Move;
import hustings.verify.explore.LabelledGraph.Row;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives the program exactly the histories that some execution gives a node, shortest first.
 *
 * <p>Each history goes with the global states that it is consistent with. Other nodes' moves add to
 * that set, and the node's own moves from it are its possible next inputs.
 */
final class HistoryWalk {
  /**
   * Following edges is far cheaper than finding them, so the limit on states allows this many each.
   */
  private static final long EDGES_PER_STATE = 2_000;

  /**
   * Where executions go on for ever, so do a node's histories, unless the program's state repeats.
   * It gets this many for each state of the reference's node, and a small share of the limit.
   */
  private static final int POINTS_PER_STATE = 16;

  private static final int ENDLESS_SHARE = 1000;

  /**
   * A history, and global states in which it may be the node's.
   *
   * @param point null before the node's first input
   * @param last null at the beginning of a life
   * @param disk what the program has stored
   */
  private record Visit(
      @Nullable Visit before,
      @Nullable Reaction last,
      @Nullable Point point,
      JsonNode disk,
      int length,
      BitSet states) {
    static Visit fresh(BitSet states) {
      return new Visit(null, null, null, NullNode.getInstance(), 0, states);
    }

    NodeHistory history(ReferenceGraph graph) {
      Deque<List<Reaction>> lives = new ArrayDeque<>(List.of(new ArrayList<>()));
      for (Visit at = this; at != null; at = at.before) {
        if (at.last == null) {
          lives.addFirst(new ArrayList<>());
        } else {
          lives.getFirst().add(0, at.last);
        }
      }
      return NodeHistory.ofLives(graph.configuration(), lives);
    }
  }

  private final ReferenceGraph graph;
  private final ReplyComparer comparer;
  private final Limits limits;
  private final long pointsAtFirst;
  private final int[] stack;
  private final boolean endless;
  private long edges;
  private @Nullable NodeHistory shortest;

  HistoryWalk(ReferenceGraph graph, ReplyComparer comparer, Limits limits) {
    this.graph = graph;
    this.comparer = comparer;
    this.limits = limits;
    pointsAtFirst = comparer.points();
    stack = new int[graph.size()];
    endless = graph.hasCycle();
  }

  /** Walks every node, and says whether it got to the end. */
  boolean run() {
    boolean whole = true;
    for (int node = 0; node < graph.configuration().nodes(); node++) {
      whole &= walk(node);
    }
    return whole;
  }

  /** The history with the fewest inputs in which the program differs. */
  @Nullable NodeHistory shortest() {
    return shortest;
  }

  private boolean walk(int node) {
    // By point, and before a life's first input by disk.
    Map<Object, BitSet> visited = new HashMap<>();
    Deque<Visit> queue = new ArrayDeque<>();
    Set<Object> states = new HashSet<>();
    long pointsBefore = comparer.points();
    BitSet initial = new BitSet();
    initial.set(0);
    queue.add(Visit.fresh(initial));
    while (!queue.isEmpty()) {
      if (edges / EDGES_PER_STATE > limits.maxStates()
          || comparer.points() - pointsAtFirst > limits.maxStates()
          || (endless
              && comparer.points() - pointsBefore
                  > limits.maxStates() / ENDLESS_SHARE + POINTS_PER_STATE * (long) states.size())
          || limits.isOutOfTime()) {
        return false;
      }
      Visit visit = queue.remove();
      if (endless && visit.last() != null) {
        // Each disk that a node restarts with has points of its own.
        states.add(
            List.of(
                new Contents(visit.last().after().state()),
                Objects.requireNonNull(visit.point()).firstDisk()));
      }
      if (shortest == null || visit.length() + 1 < shortest.length()) {
        Point point = visit.point();
        BitSet seen =
            point == null || point.isStated()
                ? visited.computeIfAbsent(
                    point == null ? visit.disk() : point, unused -> new BitSet())
                : new BitSet();
        extend(visit, ownMoves(node, visit.states(), seen), queue);
      }
    }
    return true;
  }

  /**
   * The node's moves, each with the states that it leads to, once others have moved as they may.
   */
  private Map<Move, BitSet> ownMoves(int node, BitSet from, BitSet seen) {
    from.andNot(seen);
    seen.or(from);
    int size = 0;
    for (int state = from.nextSetBit(0); state >= 0; state = from.nextSetBit(state + 1)) {
      stack[size++] = state;
    }
    // Hashing a move is slow, so it is done once for each.
    IdentityHashMap<Move, BitSet> byIdentity = new IdentityHashMap<>();
    Map<Move, BitSet> inOrder = new LinkedHashMap<>();
    while (size > 0) {
      Row row = graph.row(stack[--size]);
      edges += row.moves().length;
      for (int edge = 0; edge < row.moves().length; edge++) {
        int target = row.targets()[edge];
        Move move = row.moves()[edge];
        if (move.node() == node) {
          byIdentity
              .computeIfAbsent(
                  move, first -> inOrder.computeIfAbsent(first, unused -> new BitSet()))
              .set(target);
        } else if (!seen.get(target)) {
          seen.set(target);
          stack[size++] = target;
        }
      }
    }
    return inOrder;
  }

  private void extend(Visit visit, Map<Move, BitSet> moves, Deque<Visit> queue) {
    Map<Point, Visit> following = new LinkedHashMap<>();
    for (Map.Entry<Move, BitSet> entry : moves.entrySet()) {
      Reaction reaction = entry.getKey().reaction();
      if (reaction == null) {
        // The node is gone, and if it comes back it has only its disk.
        queue.addFirst(
            NodeHistory.keepsDisk(graph.configuration(), entry.getKey().event())
                ? new Visit(visit, null, null, visit.disk(), visit.length(), entry.getValue())
                : Visit.fresh(entry.getValue()));
        continue;
      }
      Point from = visit.point();
      from =
          from == null
              ? comparer.root(graph.configuration(), reaction.before(), visit.disk())
              : from;
      Point point = from.differs() ? from : comparer.step(from, reaction);
      Visit next =
          new Visit(visit, reaction, point, point.disk(), visit.length() + 1, entry.getValue());
      if (point.differs()) {
        shortest = next.history(graph);
        return;
      }
      Visit same = following.get(point);
      if (same != null && Cue.of(reaction).equals(Cue.of(Objects.requireNonNull(same.last())))) {
        same.states().or(next.states());
      } else {
        following.put(point, next);
        queue.add(next);
      }
    }
  }
}
