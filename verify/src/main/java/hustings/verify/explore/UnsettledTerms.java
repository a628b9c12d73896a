package hustings.verify.explore;

import hustings.model.network.CutOffException;
import hustings.model.network.Event;
import hustings.model.network.Property;
import hustings.model.network.Quorum;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks for a calm that can be kept from settling until its terms are used up. */
final class UnsettledTerms {
  private final SearchedCalm calm;
  private final CalmGraph graph;
  private final Tables tables;
  private final Automorphisms group;
  private final Map<List<Long>, SettlingGame.Backing> known = new HashMap<>();

  UnsettledTerms(SearchedCalm calm) {
    this.calm = calm;
    graph = calm.graph;
    tables = calm.tables;
    group = calm.group;
  }

  /**
   * Plays the {@link SettlingGame}, on a graph that is whole, and gives a way to the bound if the
   * coins lose.
   *
   * @throws CutOffException if they lose and there is no such way
   */
  Liveness.@Nullable Lasso find() {
    if (tables.nodes > Long.SIZE) {
      throw new CutOffException("settling in terms is judged on at most " + Long.SIZE + " nodes");
    }

    Quorum quorum = new Quorum(calm.world(graph, 0));
    if (lost(new SettlingGame(graph, state -> backing(state).atWorst(), quorum, group)).isEmpty()) {
      return null;
    }
    SettlingGame game = new SettlingGame(graph, state -> backing(state).atBest(), quorum, group);
    List<Integer> lost = lost(game);
    if (lost.isEmpty()) {
      throw new CutOffException(
          "a majority keeps its leader, while a node that it ignores raises its own term past the bound; no search can follow that to the end, so try a campaign");
    }
    List<Integer> edges = game.wayToBound(lost.get(0));
    if (edges == null) {
      throw new CutOffException(
          "a leader that a majority follows can be deposed at any time, although no run was found that never settles");
    }
    List<Event> events = calm.wayTo(graph, lost.get(0));
    events.addAll(calm.follow(graph, lost.get(0), edges));
    events.add(new Event.PassBound());
    return new Liveness.Lasso(events, Trace.NO_LOOP);
  }

  /** The states in which the calm begins and the coins lose, the nearest first. */
  private List<Integer> lost(SettlingGame game) {
    return calm.entries()
        .filter(state -> !game.isWon(state) && !calm.world(graph, state).isStorm())
        .boxed()
        .sorted(Comparator.comparingInt(state -> calm.level(graph, state)))
        .toList();
  }

  /**
   * It follows from the leaders, the terms and the links alone, unless the algorithm has an {@code
   * eventually} of its own.
   */
  SettlingGame.Backing backing(int state) {
    Unpacked parts = calm.states.load(graph.name(state));
    if (!tables.configuration.properties().declared(Property.Kind.ONCE_SETTLED).isEmpty()
        || tables.ends > Long.SIZE) {
      return SettlingGame.Backing.of(parts.world());
    }
    long working = 0;
    for (ChannelCell channel : parts.channels) {
      working = 2 * working + (channel.open ? 1 : 0);
    }
    List<Long> key = new ArrayList<>(2 * tables.nodes + 2);
    key.add(working);
    key.add((long) parts.globals.id);
    for (ActorCell actor : parts.actors) {
      key.add(actor.hasLeader ? actor.leader : actor.live ? -1 : -2);
      key.add((long) Long.compare(actor.term, tables.configuration.conditions().terms().last()));
    }
    return known.computeIfAbsent(key, unused -> SettlingGame.Backing.of(parts.world()));
  }
}
