package hustings.verify.prove;

import hustings.verify.prove.UnclosedProofException.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks for paths of one node that contain some required facts. The search is complete: when it
 * finds none, there is none.
 *
 * <p>It visits pairs of a place and the required facts seen on the way there, most facts first. A
 * visit is needless if another at the same place has seen all that it has.
 */
final class PathSearch {
  /** The facts seen are the bits of a long. */
  static final int MOST_REQUIRED = Long.SIZE;

  private static final int MOST_VISITS_TO_A_PLACE = 2_000;
  private static final int VISITS_BETWEEN_CLOCK_READS = 256;
  private static final int[] NO_INPUTS = {};

  /** The end of a path, which leads back to its beginning. */
  private static final class Visit {
    final int state;

    /** The path's opening is behind it, if there is one. */
    final boolean opened;

    final long seen;
    final @Nullable Visit parent;
    final int input;
    @Nullable Visit nextAtPlace;
    boolean needless;

    Visit(int state, boolean opened, long seen, @Nullable Visit parent, int input) {
      this.state = state;
      this.opened = opened;
      this.seen = seen;
      this.parent = parent;
      this.input = input;
    }
  }

  private final IndexedGraph indexed;
  private final int visitsWorthASkeleton;
  private final LocalGraph graph;
  private final PathKind kind;
  private final long all;
  private final long[] inputGains;
  private final long[] effectGains;
  private final @Nullable Visit[] visitsByPlace;
  private final List<Queue<Visit>> waitingByFactsSeen = new ArrayList<>();

  /**
   * Prepares for searches.
   *
   * @param required ascending, and at most {@link #MOST_REQUIRED}
   */
  PathSearch(IndexedGraph indexed, PathKind kind, int[] required) {
    this(indexed, kind, required, 64 + indexed.graph().states().size() / 32);
  }

  /** Lets tests choose after how many visits a search goes on along {@link ReachabilityEdges}. */
  PathSearch(IndexedGraph indexed, PathKind kind, int[] required, int visitsWorthASkeleton) {
    this.indexed = indexed;
    this.visitsWorthASkeleton = visitsWorthASkeleton;
    this.kind = kind;
    graph = indexed.graph();
    all = required.length == 0 ? 0 : -1L >>> (Long.SIZE - required.length);
    inputGains = gains(indexed.factsByInput(), required);
    effectGains = gains(indexed.factsByEffect(), required);
    visitsByPlace = new Visit[graph.states().size() * (kind.hasOpening() ? 2 : 1)];
    for (int count = 0; count <= required.length; count++) {
      waitingByFactsSeen.add(new ArrayDeque<>());
    }
  }

  private static long[] gains(int[][] facts, int[] required) {
    long[] gains = new long[facts.length];
    for (int index = 0; index < facts.length; index++) {
      for (int fact : facts[index]) {
        int bit = Arrays.binarySearch(required, fact);
        gains[index] |= bit < 0 ? 0 : 1L << bit;
      }
    }
    return gains;
  }

  /** All the facts on some path. */
  Optional<Set<Integer>> any() {
    return avoiding(Subgraph.NO_FACT);
  }

  /** All the facts on some path that does without one. */
  Optional<Set<Integer>> avoiding(int fact) {
    return Optional.ofNullable(search(fact, false)).map(this::factsOnPathTo);
  }

  /** The last state of some path that does not end decided, or -1. */
  int undecidedEnd() {
    Visit end = search(Subgraph.NO_FACT, true);
    return end == null ? -1 : end.state;
  }

  private @Nullable Visit search(int avoided, boolean endUndecided) {
    Subgraph subgraph = new Subgraph(indexed, kind.neverDecides(), avoided);
    int[] gaining = kind.neverDecides() ? gainingInputs(subgraph) : NO_INPUTS;
    if (kind.neverDecides() && gainsOf(gaining, subgraph) != all) {
      return null;
    }
    int[] opening =
        kind == PathKind.DECIDES_FIRST
            ? Subgraph.without(indexed, indexed.undecidedInputs(), avoided)
            : graph.starts();
    Arrays.fill(visitsByPlace, null);
    waitingByFactsSeen.forEach(Queue::clear);
    add(LocalGraph.INITIAL, !kind.hasOpening(), 0, null, LocalGraph.START);
    ReachabilityEdges skeleton = null;
    int visits = 0;
    for (Visit visit = next(); visit != null; visit = next()) {
      if (isEnd(visit) && !(endUndecided && graph.isDecided(visit.state))) {
        return visit;
      }
      if (visits++ == visitsWorthASkeleton && kind.neverDecides()) {
        skeleton = indexed.undecidedSkeleton(avoided);
      }
      if (visits % VISITS_BETWEEN_CLOCK_READS == 0) {
        indexed.proofLimits().checkTime();
      }
      if (visit.opened) {
        expand(visit, subgraph, gaining);
        expand(
            visit, subgraph, skeleton == null ? subgraph.inputs() : skeleton.inputs(visit.state));
      } else {
        expand(visit, subgraph, opening);
      }
    }
    return null;
  }

  /** The inputs that have an edge with a required fact, in a subgraph of the undecided part. */
  private int[] gainingInputs(Subgraph subgraph) {
    return Arrays.stream(subgraph.inputs())
        .filter(input -> gainsOf(input, subgraph) != 0)
        .toArray();
  }

  private long gainsOf(int[] inputs, Subgraph subgraph) {
    long gains = 0;
    for (int input : inputs) {
      gains |= gainsOf(input, subgraph);
    }
    return gains;
  }

  private long gainsOf(int input, Subgraph subgraph) {
    long gains = 0;
    for (int effect : indexed.undecidedEffects(input)) {
      gains |= subgraph.allows(effect) ? inputGains[input] | effectGains[effect] : 0;
    }
    return gains;
  }

  private boolean isEnd(Visit visit) {
    return visit.seen == all && visit.opened && !graph.isYetToStart(visit.state);
  }

  private void expand(Visit visit, Subgraph subgraph, int[] inputs) {
    int[] row = graph.row(visit.state);
    // Once a loop has gained a fact, the visit that it made will take the other edges.
    for (int index = 0; index < inputs.length && !visit.needless; index++) {
      int input = inputs[index];
      int target = subgraph.target(visit.state, input);
      if (target != Subgraph.BLOCKED) {
        long seen = visit.seen | inputGains[input] | effectGains[graph.effect(row[input])];
        boolean opened = visit.opened || kind == PathKind.STARTS_FIRST || graph.isDecided(target);
        add(target, opened, seen, visit, input);
      }
    }
  }

  private void add(int state, boolean opened, long seen, @Nullable Visit parent, int input) {
    int place = opened ? state : state + graph.states().size();
    for (Visit other = visitsByPlace[place]; other != null; other = other.nextAtPlace) {
      if ((seen & ~other.seen) == 0) {
        return;
      }
    }
    Visit visit = new Visit(state, opened, seen, parent, input);
    Visit last = visit;
    int kept = 0;
    for (Visit other = visitsByPlace[place]; other != null; other = other.nextAtPlace) {
      other.needless = (other.seen & ~seen) == 0;
      if (!other.needless) {
        last.nextAtPlace = other;
        last = other;
        kept++;
      }
    }
    last.nextAtPlace = null;
    if (kept > MOST_VISITS_TO_A_PLACE) {
      throw Step.NECESSARY.fails(
          indexed.name() + " can meet its messages in too many combinations to follow");
    }
    visitsByPlace[place] = visit;
    waitingByFactsSeen.get(Long.bitCount(seen)).add(visit);
  }

  private @Nullable Visit next() {
    for (int count = waitingByFactsSeen.size() - 1; count >= 0; count--) {
      Queue<Visit> waiting = waitingByFactsSeen.get(count);
      for (Visit visit = waiting.poll(); visit != null; visit = waiting.poll()) {
        if (!visit.needless) {
          return visit;
        }
      }
    }
    return null;
  }

  private Set<Integer> factsOnPathTo(Visit end) {
    Set<Integer> facts = new HashSet<>();
    for (Visit visit = end; visit.parent != null; visit = visit.parent) {
      int effect = graph.effect(graph.row(visit.parent.state)[visit.input]);
      for (int fact : indexed.factsByInput()[visit.input]) {
        facts.add(fact);
      }
      for (int fact : indexed.factsByEffect()[effect]) {
        facts.add(fact);
      }
    }
    return facts;
  }
}
