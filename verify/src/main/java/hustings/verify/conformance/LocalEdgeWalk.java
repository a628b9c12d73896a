package hustings.verify.conformance;

import hustings.model.HaltException;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Input;
import hustings.model.network.Reaction;
import hustings.verify.Limits;
import hustings.verify.conformance.ReplyComparer.Point;
import hustings.verify.prove.LocalGraph;
import hustings.verify.prove.LocalGraphs;
import hustings.verify.prove.UnclosedProofException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Gives a program that reports its state every edge of the reference's local graphs. Those contain
 * all real histories and many more, so agreement settles a network of any size, but a difference is
 * only a suspicion.
 */
final class LocalEdgeWalk {
  /**
   * An edge costs a line or two to the program; this many are allowed for each state of the limit.
   */
  private static final long EDGES_PER_STATE = 100;

  /**
   * A state that keeps a count or a log never repeats; this many for each of the reference's may.
   */
  private static final int MOST_POINTS_PER_STATE = 16;

  private record Pair(Point point, int state) {}

  private final Configuration configuration;
  private final ReplyComparer comparer;
  private final Limits limits;
  private final List<NodeHistory> suspects = new ArrayList<>();

  LocalEdgeWalk(Configuration configuration, ReplyComparer comparer, Limits limits) {
    this.configuration = configuration;
    this.comparer = comparer;
    this.limits = limits;
  }

  /** Says whether the program agrees on every edge. */
  boolean run() {
    if (configuration.spec().rounds()
        || configuration.spec().quorum()
        || configuration.conditions().budget().isStructural()
        || !isStated()) {
      return false;
    }
    LocalGraphs graphs;
    try {
      graphs = LocalGraphs.explore(configuration, limits.withThreads(1));
    } catch (UnclosedProofException endless) {
      return false;
    }
    boolean whole = graphs.edgeCount() / EDGES_PER_STATE <= limits.maxStates();
    for (int node = 0; node < configuration.nodes() && whole; node++) {
      whole = !Actor.initial(configuration, node).isLive() || walk(graphs.of(node));
    }
    return whole && suspects.isEmpty();
  }

  /** Histories, perhaps of no execution, at whose end the program differs or breaks. */
  List<NodeHistory> suspects() {
    return suspects;
  }

  private boolean isStated() {
    for (int node = 0; node < configuration.nodes(); node++) {
      Actor actor = Actor.initial(configuration, node);
      if (actor.isLive() && actor.canStart()) {
        Reaction start = actor.react(Input.START);
        NodeHistory.requireAnswer(configuration, start);
        return comparer.step(comparer.root(configuration, actor), start).isStated();
      }
    }
    return false;
  }

  /** Goes on from wherever the process is for as long as it can, since going back is a replay. */
  private boolean walk(LocalGraph graph) {
    Map<Pair, Iterator<LocalGraph.Edge>> untried = new HashMap<>();
    Deque<Pair> unfinished = new ArrayDeque<>();
    Pair at =
        new Pair(
            comparer.root(configuration, graph.states().get(LocalGraph.INITIAL)),
            LocalGraph.INITIAL);
    while (at != null) {
      if (!untried.containsKey(at)) {
        untried.put(at, graph.edges(at.state()).iterator());
        unfinished.add(at);
      }
      if (untried.size() > MOST_POINTS_PER_STATE * graph.states().size() || limits.isOutOfTime()) {
        return false;
      }
      Iterator<LocalGraph.Edge> edges = Objects.requireNonNull(untried.get(at));
      if (!edges.hasNext()) {
        if (at.equals(unfinished.peek())) {
          unfinished.remove();
        }
        at = unfinished.peek();
        continue;
      }
      LocalGraph.Edge edge = edges.next();
      Reaction reaction = graph.states().get(at.state()).react(edge.input());
      try {
        Point next = comparer.step(at.point(), reaction);
        if (next.differs()) {
          suspect(at.point(), reaction);
        } else {
          at = new Pair(next, edge.to());
        }
      } catch (HaltException e) {
        // A correct program may well refuse an input that cannot happen.
        comparer.restart();
        suspect(at.point(), reaction);
        return false;
      }
    }
    return true;
  }

  private void suspect(Point from, Reaction reaction) {
    List<Reaction> history = new ArrayList<>(from.history());
    history.add(reaction);
    suspects.add(NodeHistory.of(configuration, history));
  }
}
