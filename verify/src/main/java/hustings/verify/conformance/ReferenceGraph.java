package hustings.verify.conformance;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Globals;
import hustings.model.network.Reaction;
import hustings.model.network.Rules;
import hustings.model.network.Site;
import hustings.model.network.Snapshot;
import hustings.model.network.World;
import hustings.verify.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Every execution of the reference, unreduced and whatever properties it breaks. States are
 * numbered breadth first, from the initial state, 0.
 */
public final class ReferenceGraph {
  /**
   * What an edge does. Equal moves are one object.
   *
   * @param node the node that reacts or goes; otherwise -1
   */
  record Move(Event event, int node, @Nullable Reaction reaction) {}

  /** A state's edges. */
  @SuppressWarnings("ArrayRecordComponent") // The walk's inner loop; rows are never compared.
  record Row(Move[] moves, int[] targets) {}

  /** A global state by the numbers of its sites. */
  private record Key(List<Integer> sites, Globals globals) {
    /** A list's own hash has too small a multiplier for small numbers. */
    @Override
    public int hashCode() {
      int hash = globals.hashCode();
      for (int site : sites) {
        hash = hash * 1_000_003 + site;
      }
      return hash;
    }
  }

  private final Configuration configuration;
  private final List<Row> rows;

  private ReferenceGraph(Configuration configuration, List<Row> rows) {
    this.configuration = configuration;
    this.rows = rows;
  }

  /** The graph; or none if it is beyond the limits. */
  public static Optional<ReferenceGraph> of(Configuration configuration, Limits limits) {
    Builder builder = new Builder(configuration);
    List<Row> rows = new ArrayList<>();
    while (rows.size() < builder.states.size()) {
      rows.add(builder.expand(rows.size()));
      if (builder.states.size() > limits.maxStates() || limits.isOutOfTime()) {
        return Optional.empty();
      }
    }
    return Optional.of(new ReferenceGraph(configuration, rows));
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
          histories.add(NodeHistory.of(configuration, path.lastHistory()));
        }
      }
    }
    return histories;
  }

  /** A shortest execution that ends with a history that the graph contains. */
  List<Event> execution(NodeHistory history) {
    List<Reaction> wanted = history.reactions();
    Set<List<Integer>> seen = new HashSet<>();
    Deque<Path> queue = new ArrayDeque<>();
    for (Path at = null; ; at = queue.remove()) {
      int matched = at == null ? 0 : at.matched();
      Row row = row(at == null ? 0 : at.state());
      for (int edge = 0; edge < row.moves().length; edge++) {
        Move move = row.moves()[edge];
        int next =
            move.node() == history.node() ? matched(history, matched, move.reaction()) : matched;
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
  private static int matched(NodeHistory history, int before, @Nullable Reaction reaction) {
    if (reaction == null) {
      return 0;
    } else if (before < 0) {
      return -1;
    }
    Reaction wanted = history.reactions().get(before);
    return wanted.input().equals(reaction.input())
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

    List<Reaction> lastHistory() {
      Deque<Reaction> reactions = new ArrayDeque<>();
      for (Path at = this; at != null && at.move.event().victim() != move.node(); at = at.before) {
        if (at.move.node() == move.node()) {
          reactions.addFirst(Objects.requireNonNull(at.move.reaction()));
        }
      }
      return List.copyOf(reactions);
    }
  }

  private static final class Builder {
    private final Configuration configuration;
    private final List<Site> sites = new ArrayList<>();
    private final Map<Site, Integer> siteNumbers = new HashMap<>();
    private final List<Key> states = new ArrayList<>();
    private final Map<Key, Integer> stateNumbers = new HashMap<>();
    private final Map<Move, Move> moves = new HashMap<>();

    Builder(Configuration configuration) {
      this.configuration = configuration;
      World world = World.initial(configuration);
      List<Integer> first =
          world.snapshot().sites().stream().map(site -> number(site, sites, siteNumbers)).toList();
      number(new Key(first, world.globals()), states, stateNumbers);
    }

    Row expand(int state) {
      Key key = states.get(state);
      Snapshot snapshot =
          new Snapshot(key.sites().stream().map(sites::get).toList(), key.globals());
      List<Event> events = Rules.events(World.of(configuration, snapshot));
      Row row = new Row(new Move[events.size()], new int[events.size()]);
      for (int edge = 0; edge < events.size(); edge++) {
        Event event = events.get(edge);
        World world = World.of(configuration, snapshot);
        Reaction reaction = world.apply(event).reaction();
        if (reaction != null) {
          NodeHistory.requireAnswer(configuration, reaction);
        }
        int node = reaction == null ? event.victim() : reaction.before().node();
        row.moves()[edge] = moves.computeIfAbsent(new Move(event, node, reaction), move -> move);
        List<Integer> after = new ArrayList<>(key.sites());
        for (int index = 0; index < after.size(); index++) {
          Site site = world.site(index);
          if (!site.equals(snapshot.sites().get(index))) {
            after.set(index, number(site, sites, siteNumbers));
          }
        }
        row.targets()[edge] = number(new Key(after, world.globals()), states, stateNumbers);
      }
      return row;
    }

    private static <T> Integer number(T value, List<T> values, Map<T, Integer> numbers) {
      return numbers.computeIfAbsent(
          value,
          added -> {
            values.add(added);
            return values.size() - 1;
          });
    }
  }
}
