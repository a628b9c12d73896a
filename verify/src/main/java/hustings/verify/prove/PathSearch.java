package hustings.verify.prove;

import hustings.verify.prove.Unclosed.Step;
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

  private static final int NO_FACT = -1;
  private static final int MOST_VISITS_TO_A_PLACE = 2_000;
  private static final int VISITS_BETWEEN_CLOCK_READINGS = 256;
  private static final int[] ONLY_START = {LocalGraph.START};

  /** The end of a path, which leads back to its beginning. */
  private static final class Visit {
    final int state;

    /** The course's opening is behind it, if there is one. */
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

  private final Terrain terrain;
  private final LocalGraph graph;
  private final Course course;
  private final long all;
  private final long[] inputGains;
  private final long[] effectGains;
  private final boolean[] bannedEffects;
  private final @Nullable Visit[] visitsByPlace;

  /** What the latest visit to each place had seen. Most edges need no more than a look at this. */
  private final long[] latestSeen;

  private final List<Queue<Visit>> waitingByFactsSeen = new ArrayList<>();

  /**
   * Prepares for searches.
   *
   * @param required ascending, and at most {@link #MOST_REQUIRED}
   */
  PathSearch(Terrain terrain, Course course, int[] required) {
    this.terrain = terrain;
    this.course = course;
    graph = terrain.graph();
    all = required.length == 0 ? 0 : -1L >>> (Long.SIZE - required.length);
    inputGains = gains(terrain.factsByInput(), required);
    effectGains = gains(terrain.factsByEffect(), required);
    bannedEffects = new boolean[effectGains.length];
    visitsByPlace = new Visit[2 * graph.states().size()];
    latestSeen = new long[visitsByPlace.length];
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
    return avoiding(NO_FACT);
  }

  /** All the facts on some path that does without one. */
  Optional<Set<Integer>> avoiding(int fact) {
    return Optional.ofNullable(search(fact, false)).map(this::factsOnPathTo);
  }

  /** The last state of some path that does not end decided, or -1. */
  int undecidedEnd() {
    Visit end = search(NO_FACT, true);
    return end == null ? -1 : end.state;
  }

  private @Nullable Visit search(int banned, boolean endUndecided) {
    for (int effect = 0; effect < bannedEffects.length; effect++) {
      bannedEffects[effect] = has(terrain.factsByEffect()[effect], banned);
    }
    int[] opening =
        course == Course.STARTS_FIRST ? ONLY_START : without(terrain.undecidedInputs(), banned);
    int[] later = course.neverDecides() ? terrain.undecidedInputs() : terrain.allInputs();
    later = without(later, banned);
    if (course.neverDecides() && factsOnUndecidedEdges(later) != all) {
      return null;
    }
    Arrays.fill(visitsByPlace, null);
    waitingByFactsSeen.forEach(Queue::clear);
    add(LocalGraph.INITIAL, !course.hasOpening(), 0, null, LocalGraph.START);
    int expanded = 0;
    for (Visit visit = next(); visit != null; visit = next()) {
      if (isEnd(visit) && !(endUndecided && graph.isDecided(visit.state))) {
        return visit;
      }
      if (++expanded % VISITS_BETWEEN_CLOCK_READINGS == 0) {
        terrain.allowance().checkTime();
      }
      expand(visit, visit.opened ? later : opening);
    }
    return null;
  }

  /** The required facts that are on some edge. This settles what a node merely relays at once. */
  private long factsOnUndecidedEdges(int[] inputs) {
    long facts = 0;
    for (int input : inputs) {
      for (int effect : terrain.undecidedEffects(input)) {
        facts |= bannedEffects[effect] ? 0 : inputGains[input] | effectGains[effect];
      }
    }
    return facts;
  }

  private boolean isEnd(Visit visit) {
    return visit.seen == all
        && visit.opened
        && !(visit.state == LocalGraph.INITIAL && graph.owesStart());
  }

  private void expand(Visit visit, int[] inputs) {
    int state = visit.state;
    int[] row = graph.row(state);
    boolean neverDecides = course.neverDecides();
    for (int input : inputs) {
      int edge = row[input];
      if (edge == LocalGraph.NO_EDGE) {
        continue;
      }
      int effect = graph.effect(edge);
      int target = graph.target(state, edge);
      if (bannedEffects[effect] || (neverDecides && graph.isDecided(target))) {
        continue;
      }
      long seen = visit.seen | inputGains[input] | effectGains[effect];
      boolean opened = visit.opened || course == Course.STARTS_FIRST || graph.isDecided(target);
      int place = place(target, opened);
      if (visitsByPlace[place] == null || (seen & ~latestSeen[place]) != 0) {
        add(target, opened, seen, visit, input);
        if (visit.needless) {
          // A loop has gained a fact, and the visit that it made will take the other edges.
          return;
        }
      }
    }
  }

  private static int place(int state, boolean opened) {
    return 2 * state + (opened ? 1 : 0);
  }

  private void add(int state, boolean opened, long seen, @Nullable Visit parent, int input) {
    int place = place(state, opened);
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
          terrain.name() + " can meet its messages in too many combinations to follow");
    }
    visitsByPlace[place] = visit;
    latestSeen[place] = seen;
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
      for (int fact : terrain.factsByInput()[visit.input]) {
        facts.add(fact);
      }
      for (int fact : terrain.factsByEffect()[effect]) {
        facts.add(fact);
      }
    }
    return facts;
  }

  /** The inputs that do not bring a fact. Those that bring a required one come first. */
  private int[] without(int[] inputs, int fact) {
    int[] rest = new int[inputs.length];
    int count = 0;
    int gaining = 0;
    for (int input : inputs) {
      if (!has(terrain.factsByInput()[input], fact)) {
        int place = inputGains[input] == 0 ? count : gaining++;
        rest[count++] = rest[place];
        rest[place] = input;
      }
    }
    return Arrays.copyOf(rest, count);
  }

  private static boolean has(int[] facts, int wanted) {
    for (int fact : facts) {
      if (fact == wanted) {
        return true;
      }
    }
    return false;
  }
}
