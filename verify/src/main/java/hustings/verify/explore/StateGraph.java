package hustings.verify.explore;

import hustings.model.network.Channel;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Outcome;
import hustings.model.network.Rules;
import hustings.model.network.Site;
import hustings.model.network.Snapshot;
import hustings.model.network.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The graph that a search explored. Neither transitions nor parents are stored, since only a
 * counterexample or a search for cycles needs them: they are worked out again.
 */
final class StateGraph {
  private final Configuration configuration;
  private final Function<World, List<Event>> wayToRoot;
  private final Visited visited;
  private final Expander expander;
  private final Tables tables;
  private final @Nullable IgnoredMessages ignored;

  StateGraph(BreadthFirstSearch search) {
    configuration = search.tables.configuration;
    wayToRoot = search.wayToRoot;
    visited = search.visited;
    expander = search.expander();
    tables = search.tables;
    ignored = search.reductions.ignored;
  }

  /** The successors of a state that the search expanded. */
  List<Integer> successors(int state) {
    List<Integer> names = new ArrayList<>();
    expander.expand(state, (target, label, sameEvent) -> names.add(target), true);
    return names;
  }

  /** A shortest path from the initial state, both ends included. */
  List<Integer> pathTo(int state) {
    List<Integer> path = new ArrayList<>(List.of(state));
    for (int level = visited.level(state) - 1; level >= 0; level--) {
      path.add(predecessor(path.get(path.size() - 1), level));
    }
    Collections.reverse(path);
    return path;
  }

  private int predecessor(int state, int level) {
    for (int part = 0; part < Visited.PARTS; part++) {
      for (int index = visited.start(level, part);
          index < visited.start(level + 1, part);
          index++) {
        for (int next : successors(Visited.name(part, index))) {
          if (next == state) {
            return Visited.name(part, index);
          }
        }
      }
    }
    throw new Unrepeatable();
  }

  /** The events that lead to a path and along it, as the shared semantics give them. */
  List<Event> events(List<Integer> path) {
    List<Event> events = new ArrayList<>(wayToRoot.apply(world(path.get(0))));
    for (int step = 1; step < path.size(); step++) {
      events.addAll(step(path.get(step - 1), path.get(step), label -> true));
    }
    return events;
  }

  /** The events of a step from one state to another, whose label passes a test. */
  List<Event> step(int from, int to, IntPredicate wanted) {
    World before = world(from);
    Snapshot target = world(to).snapshot();
    for (Event first : Rules.events(before)) {
      for (Event event = first; event != null; ) {
        World after = before.copy();
        Outcome outcome = after.apply(event);
        List<Event> events = new ArrayList<>(List.of(outcome.event()));
        if (wanted.test(expander.label(before, outcome)) && reaches(after, target, events)) {
          return events;
        }
        event = outcome.alternative();
      }
    }
    throw new Unrepeatable();
  }

  /** Whether a world comes to a state by the delivery of ignored messages, which are then added. */
  private boolean reaches(World world, Snapshot target, List<Event> events) {
    for (int end = 0; end < tables.ends && ignored != null; end++) {
      int node = tables.nodeAtEnd[end];
      Site site = target.sites().get(node);
      Channel channel = world.channel(node, tables.port(end));
      if (channel.size() > site.channels().get(tables.port(end)).size()
          && world.actor(node).equals(site.actor())) {
        ActorCell receiver = tables.actors.get(node).intern(site.actor());
        for (Event delivery :
            ignored.deliveries(end, tables.channels.get(end).intern(channel), receiver)) {
          events.add(world.apply(delivery).event());
        }
      }
    }
    return world.snapshot().equals(target);
  }

  /** Lists the graph of a complete search, with its states numbered from 0. */
  void list(Explorer.Listener listener) {
    listener.searched(configuration);
    int[] first = new int[Visited.PARTS + 1];
    for (int part = 0; part < Visited.PARTS; part++) {
      first[part + 1] = first[part] + visited.set(part).size();
      for (int index = 0; index < visited.set(part).size(); index++) {
        listener.state(first[part] + index, world(Visited.name(part, index)).snapshot());
      }
    }
    for (int part = 0; part < Visited.PARTS; part++) {
      for (int index = 0; index < visited.set(part).size(); index++) {
        for (int next : successors(Visited.name(part, index))) {
          listener.transition(first[part] + index, first[Visited.part(next)] + Visited.index(next));
        }
      }
    }
  }

  World world(int state) {
    return load(state).world();
  }

  /** Good until the next call. */
  Unpacked load(int state) {
    expander.state.load(visited, state);
    return expander.state;
  }

  /** A transition that the search took cannot be taken again. */
  static final class Unrepeatable extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
