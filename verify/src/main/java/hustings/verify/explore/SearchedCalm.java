package hustings.verify.explore;

import hustings.model.network.Event;
import hustings.model.network.World;
import hustings.verify.Limits;
import hustings.verify.Progress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * The calm among the states that a search expanded, and the executions that its paths stand for.
 */
final class SearchedCalm {
  private static final int STATES_BETWEEN_REPORTS = 1024;

  final Tables tables;
  final StateGraph states;
  final CalmGraph graph;

  /** Numbers the renamings of its edges. */
  final Automorphisms group;

  private final BreadthFirstSearch search;
  private final Visited visited;
  private final int[] firstOfPart = new int[Visited.PARTS + 1];
  private final boolean[] entered;

  /** Expands the states again. If time runs out the edges are incomplete. */
  SearchedCalm(BreadthFirstSearch search, Limits limits) {
    this.search = search;
    tables = search.tables;
    states = new StateGraph(search);
    visited = search.visited;
    Representatives kept = search.reductions.representatives;
    group = kept == null ? Automorphisms.none(tables.configuration.topology()) : kept.group;
    for (int part = 0; part < Visited.PARTS; part++) {
      visited.set(part).settle();
      firstOfPart[part + 1] = firstOfPart[part] + visited.start(search.expandedLevels, part);
    }
    entered = new boolean[firstOfPart[Visited.PARTS]];
    for (int part = 0; part < Visited.PARTS; part++) {
      Arrays.fill(entered, firstOfPart[part], firstOfPart[part] + visited.start(1, part), true);
    }
    graph = expand(limits);
  }

  private CalmGraph expand(Limits limits) {
    int[] firstEdge = new int[entered.length + 1];
    boolean needsEntries = tables.configuration.spec().hasTerms();
    CalmGraph.Edges[] parts = new CalmGraph.Edges[Visited.PARTS];
    Expander[] expanders = new Expander[search.pool.size()];
    Arrays.setAll(expanders, worker -> search.expander());
    Instant began = Instant.now();
    AtomicLong done = new AtomicLong();
    search.pool.forEach(
        Visited.PARTS,
        entered.length,
        (worker, part) -> {
          CalmGraph.Edges edges = new CalmGraph.Edges();
          parts[part] = edges;
          Expander.EdgeSink sink = sink(edges);
          int end = firstOfPart[part + 1] - firstOfPart[part];
          for (int first = 0;
              first < end && !limits.isOutOfTime();
              first += STATES_BETWEEN_REPORTS) {
            int last = Math.min(end, first + STATES_BETWEEN_REPORTS);
            for (int index = first; index < last; index++) {
              int before = edges.size;
              expanders[worker].expand(Visited.name(part, index), sink, needsEntries);
              firstEdge[firstOfPart[part] + index + 1] = edges.size - before;
            }
            limits
                .progress()
                .report(
                    new Progress.Search(
                        "states searched for cycles",
                        done.addAndGet(last - first),
                        search.expandedLevels,
                        Duration.between(began, Instant.now())));
          }
        });
    if (Arrays.stream(expanders).anyMatch(expander -> expander.finding != null)) {
      // The search met no violation in these states, and one that comes now leaves its edge out.
      throw new StateGraph.Unrepeatable();
    }
    Arrays.parallelPrefix(firstEdge, Math::addExact);
    return new CalmGraph(this::name, state -> Automorphisms.IDENTITY, firstEdge, parts);
  }

  private Expander.EdgeSink sink(CalmGraph.Edges edges) {
    return (target, label, sameEvent, renaming) -> {
      if (label != Expander.STORM) {
        edges.add(number(target), label, sameEvent, group.inverse(renaming));
      } else if (number(target) != CalmGraph.UNKNOWN) {
        entered[number(target)] = true;
      }
    };
  }

  private int number(int name) {
    int state = firstOfPart[Visited.part(name)] + Visited.index(name);
    return state < firstOfPart[Visited.part(name) + 1] ? state : CalmGraph.UNKNOWN;
  }

  private int name(int state) {
    int found = Arrays.binarySearch(firstOfPart, state);
    int part = found < 0 ? -found - 2 : found;
    while (firstOfPart[part + 1] <= state) {
      part++;
    }
    return Visited.name(part, state - firstOfPart[part]);
  }

  /** The states that the search began from, or that some step of the storm leads to. */
  IntStream entries() {
    return IntStream.range(0, entered.length).filter(state -> entered[state]);
  }

  /** How many steps from the beginning a state of this graph, or of a part of it, is. */
  int level(CalmGraph of, int state) {
    return visited.level(of.name(state));
  }

  World world(CalmGraph of, int state) {
    return states.world(of.name(state), of.permutation(state));
  }

  List<Event> wayTo(CalmGraph of, int state) {
    return states.wayTo(of.name(state), of.permutation(state));
  }

  /** The events along some edges from a state. */
  List<Event> follow(CalmGraph of, int from, List<Integer> edges) {
    List<Event> events = new ArrayList<>();
    World at = world(of, from);
    int renamed = Automorphisms.IDENTITY;
    for (int edge : edges) {
      int wanted = states.label(of.label(edge), renamed);
      renamed = group.after(renamed, of.renaming(edge));
      int target = of.target(edge);
      World next = states.world(of.name(target), group.after(renamed, of.permutation(target)));
      events.addAll(states.step(at, next, label -> label == wanted));
      at = next;
    }
    return events;
  }
}
