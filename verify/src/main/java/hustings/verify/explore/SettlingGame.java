package hustings.verify.explore;

import hustings.model.network.Quorum;
import hustings.model.network.Referee;
import hustings.model.network.Storm;
import hustings.model.network.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Settling where leadership is for a term. Bad luck can raise the term for ever in a correct
 * election, and a livelock never repeats a state, so it is a game between the coins and the
 * scheduler. A state is <i>stable</i> if the same majority follows the same leader in all that it
 * can reach, none of it past the bound on terms. From each state where the calm begins, lucky coins
 * must reach a stable one.
 */
final class SettlingGame {
  private static final int NOBODY = -1;
  private static final int NONE_OWED = -2;

  private final CalmGraph graph;
  private final Automorphisms group;
  private final BitSet pastBound = new BitSet();
  private final BitSet won = new BitSet();

  // The edges into each state, and the state that each edge leaves.
  private final int[] firstIn;
  private final int[] edgesIn;
  private final int[] sources;

  /**
   * For each state, its events that have no winning outcome yet; and by their first edges, those
   * that do.
   */
  private final int[] openEvents;

  private final BitSet answered = new BitSet();

  /**
   * Who leads a majority in a state, and which voters are in it, a bit each. Past the bound nobody
   * does, unless that majority has been ignoring each node that went past it.
   */
  record Backing(int leader, long followers, boolean pastBound) {
    static Backing of(World world) {
      Quorum quorum = new Quorum(world);
      boolean pastBound = Storm.isPastBound(world);
      if (new Referee(world).eventually() != null) {
        return new Backing(NOBODY, 0, pastBound);
      }
      for (int node = 0; node < world.configuration().nodes(); node++) {
        List<Integer> followers = quorum.followers(node);
        if (quorum.isMajority(followers.size()) && (!pastBound || lag(world, node, followers))) {
          return new Backing(
              node, followers.stream().mapToLong(voter -> 1L << voter).sum(), pastBound);
        }
      }
      return new Backing(pastBound || quorum.isOwed() ? NOBODY : NONE_OWED, -1, pastBound);
    }

    /** Whether they are all below the last term, and so took no notice of a node that was in it. */
    private static boolean lag(World world, int leader, List<Integer> followers) {
      long last = world.configuration().conditions().terms().last();
      return Stream.concat(Stream.of(leader), followers.stream())
          .allMatch(node -> world.actor(node).state().term() < last);
    }

    /** As if the majority would be unseated past the bound, where the search cannot see. */
    Backing atWorst() {
      return pastBound ? new Backing(NOBODY, 0, true) : this;
    }

    /** As if it would go on ignoring the others. */
    Backing atBest() {
      return leader == NOBODY ? this : new Backing(leader, followers, false);
    }
  }

  SettlingGame(CalmGraph graph, IntFunction<Backing> backing, Quorum quorum, Automorphisms group) {
    this.graph = graph;
    this.group = group;
    firstIn = new int[graph.size + 2];
    edgesIn = new int[graph.edges()];
    sources = new int[graph.edges()];
    openEvents = new int[graph.size];
    for (int state = 0; state < graph.size; state++) {
      for (int edge = graph.firstEdge(state); edge < graph.firstEdge(state + 1); edge++) {
        sources[edge] = state;
        firstIn[graph.target(edge) + 2]++;
        openEvents[state] += graph.event(edge) == edge ? 1 : 0;
      }
    }
    Arrays.parallelPrefix(firstIn, Integer::sum);
    for (int edge = 0; edge < edgesIn.length; edge++) {
      edgesIn[firstIn[graph.target(edge) + 1]++] = edge;
    }
    BitSet more = stable(backing, quorum);
    // Where the scheduler can hold out only by letting no time pass, it is not fair.
    while (!more.isEmpty()) {
      win(more);
      more = lost();
      more.andNot(lettingTimePass());
    }
  }

  private BitSet stable(IntFunction<Backing> backing, Quorum quorum) {
    int[] leaders = new int[graph.size];
    long[] followers = new long[graph.size];
    IntQueue changed = new IntQueue(graph.size);
    for (int state = 0; state < graph.size; state++) {
      Backing own = backing.apply(state);
      // In a state with no way on, the opinions are final, and have been judged.
      leaders[state] =
          openEvents[state] == 0 && !own.pastBound && own.leader == NOBODY ? NONE_OWED : own.leader;
      followers[state] = leaders[state] == NOBODY ? 0 : own.followers;
      if (own.pastBound) {
        pastBound.set(state);
      }
      changed.add(state);
    }
    while (!changed.isEmpty()) {
      int state = changed.remove();
      for (int in = firstIn[state]; in < firstIn[state + 1]; in++) {
        int source = sources[edgesIn[in]];
        int renaming = leaders[state] < 0 ? Automorphisms.IDENTITY : graph.renaming(edgesIn[in]);
        int leader = leaders[state] < 0 ? leaders[state] : group.node(renaming, leaders[state]);
        long kept =
            leaders[source] == leader
                ? followers[source] & group.nodes(renaming, followers[state])
                : 0;
        if (kept != followers[source]) {
          followers[source] = kept;
          changed.add(source);
        }
      }
    }
    BitSet stable = new BitSet();
    for (int state = 0; state < graph.size; state++) {
      if (leaders[state] == NONE_OWED
          ? followers[state] != 0
          : quorum.isMajority(Long.bitCount(followers[state]))) {
        stable.set(state);
      }
    }
    return stable;
  }

  /** Adds these states, and all in which every event has an outcome that wins. */
  private void win(BitSet states) {
    IntQueue fresh = new IntQueue(graph.size);
    won.or(states);
    states.stream().forEach(fresh::add);
    while (!fresh.isEmpty()) {
      int state = fresh.remove();
      for (int in = firstIn[state]; in < firstIn[state + 1]; in++) {
        int event = graph.event(edgesIn[in]);
        if (!answered.get(event)) {
          answered.set(event);
          if (--openEvents[sources[event]] == 0 && !won.get(sources[event])) {
            won.set(sources[event]);
            fresh.add(sources[event]);
          }
        }
      }
    }
  }

  private BitSet lost() {
    BitSet lost = (BitSet) won.clone();
    lost.flip(0, graph.size);
    return lost;
  }

  /**
   * The states from which the scheduler can force something, and the edge by which the coins put it
   * off longest.
   */
  private static final class Forcible {
    final BitSet reached = new BitSet();
    final int[] bestDefence;

    Forcible(int states) {
      bestDefence = new int[states];
    }
  }

  /** The lost states that can come to the bound, or to time's passing, and stay lost on the way. */
  private BitSet lettingTimePass() {
    Forcible forcible = new Forcible(graph.size);
    forcible.reached.or(pastBound);
    for (int edge = 0; edge < graph.edges(); edge++) {
      if (graph.isTimed(edge) && !answered.get(edge) && !won.get(sources[edge])) {
        forcible.reached.set(sources[edge]);
      }
    }
    // Some outcome will do: a coin that retries at once, for ever, has not settled anything.
    extend(forcible, false);
    return forcible.reached;
  }

  /**
   * Adds the lost states with an event that leads to those reached, by every outcome or by some.
   */
  private void extend(Forcible forcible, boolean everyOutcome) {
    IntQueue fresh = new IntQueue(graph.size);
    int[] arrived = new int[everyOutcome ? graph.edges() : 0];
    forcible.reached.stream().forEach(fresh::add);
    while (!fresh.isEmpty()) {
      int state = fresh.remove();
      for (int in = firstIn[state]; in < firstIn[state + 1]; in++) {
        int event = graph.event(edgesIn[in]);
        int source = sources[event];
        if ((everyOutcome
                ? ++arrived[event] == graph.nextEvent(event) - event
                : !answered.get(event))
            && !forcible.reached.get(source)
            && !won.get(source)) {
          forcible.reached.set(source);
          forcible.bestDefence[source] = edgesIn[in];
          fresh.add(source);
        }
      }
    }
  }

  boolean isWon(int state) {
    return won.get(state);
  }

  /**
   * The edges from a lost state to the bound, under the luckiest coins if it can be forced; null if
   * there is no way.
   */
  @Nullable List<Integer> wayToBound(int from) {
    Forcible forcible = new Forcible(graph.size);
    forcible.reached.or(pastBound);
    extend(forcible, true);
    extend(forcible, false);
    if (!forcible.reached.get(from)) {
      return null;
    }
    List<Integer> edges = new ArrayList<>();
    for (int state = from;
        !pastBound.get(state);
        state = graph.target(forcible.bestDefence[state])) {
      edges.add(forcible.bestDefence[state]);
    }
    return edges;
  }

  /** Holds each state at most once at a time. */
  private static final class IntQueue {
    private final int[] ring;
    private final boolean[] held;
    private int head;
    private int size;

    IntQueue(int states) {
      ring = new int[states];
      held = new boolean[states];
    }

    void add(int state) {
      if (!held[state]) {
        held[state] = true;
        ring[(int) (((long) head + size++) % ring.length)] = state;
      }
    }

    int remove() {
      int state = ring[head];
      head = (head + 1) % ring.length;
      size--;
      held[state] = false;
      return state;
    }

    boolean isEmpty() {
      return size == 0;
    }
  }
}
