package hustings.verify.explore;

import hustings.verify.Limits;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The transitions of the calm among the states that a search expanded, stored so that its cycles
 * can be worked on. States are numbered from 0, and the edges of one event's outcomes are adjacent.
 */
final class CalmGraph {
  /** Stands for a state that the search did not expand. */
  static final int UNKNOWN = -1;

  final int size;
  private final Visited visited;
  private final int[] firstOfPart = new int[Visited.PARTS + 1];
  private final int[] firstEdge;
  private final int[] targets;
  private final boolean[] entered;

  /** Twice the label, plus 1 if the edge is another outcome of the event before it. */
  private final int[] labels;

  /** One part's edges, as a thread finds them. */
  private final class Part implements Expander.EdgeSink {
    int[] pairs = new int[16];
    int length;

    @Override
    public void edge(int target, int label, boolean sameEvent) {
      if (label != Expander.STORM) {
        pairs = length == pairs.length ? Arrays.copyOf(pairs, 2 * length) : pairs;
        pairs[length++] = number(target);
        pairs[length++] = 2 * label + (sameEvent ? 1 : 0);
      } else if (number(target) != UNKNOWN) {
        entered[number(target)] = true;
      }
    }
  }

  /** Expands the states again. If time runs out the edges are incomplete. */
  CalmGraph(BreadthFirstSearch search, Limits limits) {
    visited = search.visited;
    for (int part = 0; part < Visited.PARTS; part++) {
      visited.set(part).settle();
      firstOfPart[part + 1] = firstOfPart[part] + visited.start(search.expandedLevels, part);
    }
    size = firstOfPart[Visited.PARTS];
    firstEdge = new int[size + 1];
    entered = new boolean[size];
    for (int part = 0; part < Visited.PARTS; part++) {
      Arrays.fill(entered, firstOfPart[part], firstOfPart[part] + visited.start(1, part), true);
    }
    boolean needsEntries = search.tables.configuration.spec().hasTerms();
    Part[] parts = new Part[Visited.PARTS];
    Expander[] expanders = new Expander[search.pool.size()];
    Arrays.setAll(expanders, worker -> search.expander());
    search.pool.forEach(
        Visited.PARTS,
        size,
        (worker, part) -> {
          Part edges = new Part();
          for (int state = firstOfPart[part];
              state < firstOfPart[part + 1] && (state % 1024 != 0 || !limits.isOutOfTime());
              state++) {
            int before = edges.length;
            expanders[worker].expand(
                Visited.name(part, state - firstOfPart[part]), edges, needsEntries);
            firstEdge[state + 1] = (edges.length - before) / 2;
          }
          parts[part] = edges;
          limits.progress().report("states searched for cycles", firstOfPart[part + 1], size);
        });
    if (Arrays.stream(expanders).anyMatch(expander -> expander.finding != null)) {
      // The search met no violation in these states, and one that comes now leaves its edge out.
      throw new StateGraph.Unrepeatable();
    }
    Arrays.parallelPrefix(firstEdge, Math::addExact);
    targets = new int[firstEdge[size]];
    labels = new int[targets.length];
    int edge = 0;
    for (Part part : parts) {
      for (int at = 0; at < part.length; at += 2) {
        targets[edge] = part.pairs[at];
        labels[edge++] = part.pairs[at + 1];
      }
    }
  }

  int number(int name) {
    int state = firstOfPart[Visited.part(name)] + Visited.index(name);
    return state < firstOfPart[Visited.part(name) + 1] ? state : UNKNOWN;
  }

  /** A state's name in {@link Visited}. */
  int name(int state) {
    int found = Arrays.binarySearch(firstOfPart, state);
    int part = found < 0 ? -found - 2 : found;
    while (firstOfPart[part + 1] <= state) {
      part++;
    }
    return Visited.name(part, state - firstOfPart[part]);
  }

  /** How many steps from the beginning a state is. */
  int level(int state) {
    return visited.level(name(state));
  }

  int edges() {
    return targets.length;
  }

  /** The state's edges run from here to the next state's first. */
  int firstEdge(int state) {
    return firstEdge[state];
  }

  int target(int edge) {
    return targets[edge];
  }

  int label(int edge) {
    return labels[edge] >> 1;
  }

  /** Whether time passes on it, or a round begins. */
  boolean isTimed(int edge) {
    return labels[edge] < 0;
  }

  /** The first edge of this one's event. */
  int event(int edge) {
    int first = edge;
    while ((labels[first] & 1) != 0) {
      first--;
    }
    return first;
  }

  /** The states that the search began from, or that some step of the storm leads to. */
  IntStream entries() {
    return IntStream.range(0, size).filter(state -> entered[state]);
  }

  /** The first edge past the other outcomes of this one's event. */
  int nextEvent(int edge) {
    int next = edge + 1;
    while (next < labels.length && (labels[next] & 1) != 0) {
      next++;
    }
    return next;
  }
}
