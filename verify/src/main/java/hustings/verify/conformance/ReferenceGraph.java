package hustings.verify.conformance;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Reaction;
import hustings.verify.Limits;
import hustings.verify.explore.LabelledGraph;
import hustings.verify.explore.LabelledGraph.Move;
import hustings.verify.explore.LabelledGraph.Row;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The histories in the graph of the reference, and the executions that give them. */
public final class ReferenceGraph {

  private final Configuration configuration;
  private final List<Row> rows;

  private ReferenceGraph(Configuration configuration, List<Row> rows) {
    this.configuration = configuration;
    this.rows = rows;
  }

  /** The graph; or none if it is beyond the limits. */
  public static Optional<ReferenceGraph> of(Configuration configuration, Limits limits) {
    Optional<LabelledGraph> graph = LabelledGraph.of(configuration, limits);
    graph
        .map(LabelledGraph::failure)
        .ifPresent(failure -> NodeHistory.requireAnswer(configuration, failure));
    return graph.map(whole -> new ReferenceGraph(whole.configuration(), whole.rows()));
  }

  Configuration configuration() {
    return configuration;
  }

  int size() {
    return rows.size();
  }

  Row row(int state) {
    return rows.get(state);
  }

  /** Whether some execution never ends. */
  boolean hasCycle() {
    int[] entries = new int[size()];
    rows.forEach(row -> Arrays.stream(row.targets()).forEach(target -> entries[target]++));
    Deque<Integer> sources = new ArrayDeque<>(entries[0] == 0 ? List.of(0) : List.of());
    int removed = 0;
    for (; !sources.isEmpty(); removed++) {
      for (int target : row(sources.remove()).targets()) {
        if (--entries[target] == 0) {
          sources.add(target);
        }
      }
    }
    return removed < size();
  }

  /** For each distinct reaction, the history that ends with it in a shortest execution. */
  public List<NodeHistory> histories() {
    Path[] paths = new Path[size()];
    Set<Move> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<NodeHistory> histories = new ArrayList<>();
    for (int state = 0; state < size(); state++) {
      Row row = row(state);
      for (int edge = 0; edge < row.moves().length; edge++) {
        Path path = new Path(paths[state], row.moves()[edge], 0, 0);
        int target = row.targets()[edge];
        if (target != 0 && paths[target] == null) {
          paths[target] = path;
        }
        if (path.move().reaction() != null && seen.add(path.move())) {
          histories.add(path.lastHistory(configuration));
        }
      }
    }
    return histories;
  }

  /** A shortest execution that ends with a history that the graph contains. */
  List<Event> execution(NodeHistory history) {
    // A restart stands between two lives as null.
    List<@Nullable Reaction> wanted = new ArrayList<>();
    for (NodeHistory life : history.lives()) {
      wanted.addAll(life.reactions());
      wanted.add(null);
    }
    wanted.remove(wanted.size() - 1);
    Set<List<Integer>> seen = new HashSet<>();
    Deque<Path> queue = new ArrayDeque<>();
    for (Path at = null; ; at = queue.remove()) {
      int matched = at == null ? 0 : at.matched();
      Row row = row(at == null ? 0 : at.state());
      for (int edge = 0; edge < row.moves().length; edge++) {
        Move move = row.moves()[edge];
        int next = move.node() == history.node() ? matched(wanted, matched, move) : matched;
        Path path = new Path(at, move, row.targets()[edge], next);
        if (next == wanted.size()) {
          return path.events();
        } else if (seen.add(List.of(path.state(), next))) {
          queue.add(path);
        }
      }
    }
  }

  /** How much of a history a node has matched after its own move: -1 while it has another. */
  private int matched(List<@Nullable Reaction> history, int before, Move move) {
    Reaction reaction = move.reaction();
    if (reaction == null && !NodeHistory.keepsDisk(configuration, move.event())) {
      return 0;
    } else if (before < 0) {
      return -1;
    }
    Reaction wanted = history.get(before);
    if (reaction == null) {
      boolean idle = before == 0 || history.get(before - 1) == null;
      return wanted == null ? before + 1 : idle ? before : -1;
    }
    return wanted != null
            && Cue.of(wanted).equals(Cue.of(reaction))
            && wanted.before().self().equals(reaction.before().self())
        ? before + 1
        : -1;
  }

  private record Path(@Nullable Path before, Move move, int state, int matched) {
    List<Event> events() {
      Deque<Event> events = new ArrayDeque<>();
      for (Path at = this; at != null; at = at.before) {
        events.addFirst(at.move.event());
      }
      return List.copyOf(events);
    }

    NodeHistory lastHistory(Configuration configuration) {
      Deque<List<Reaction>> lives = new ArrayDeque<>(List.of(new ArrayList<>()));
      for (Path at = this; at != null; at = at.before) {
        if (at.move.node() != move.node()) {
          continue;
        }
        Reaction reaction = at.move.reaction();
        if (reaction != null) {
          lives.getFirst().add(0, reaction);
        } else if (NodeHistory.keepsDisk(configuration, at.move.event())) {
          lives.addFirst(new ArrayList<>());
        } else {
          break;
        }
      }
      return NodeHistory.ofLives(configuration, lives);
    }
  }
}
