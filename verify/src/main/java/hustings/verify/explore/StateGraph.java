package hustings.verify.explore;

import hustings.model.network.Event;
import hustings.model.network.Rules;
import hustings.model.network.Snapshot;
import hustings.model.network.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The graph that a search explored. Neither transitions nor parents are stored, since only a
 * counterexample or a search for cycles needs them: they are worked out again.
 */
final class StateGraph {
  private final Visited visited;
  private final Expander expander;

  StateGraph(BreadthFirstSearch search) {
    visited = search.visited;
    expander = new Expander(search.tables, visited, search.reduced);
  }

  /** The successors of a state that the search expanded. */
  int[] successors(int state) {
    expander.successors.clear();
    expander.transitions = 0;
    expander.expand(state);
    int[] names = new int[(int) expander.transitions];
    int count = 0;
    int stride = visited.layout().words + 1;
    for (int part = 0; part < Visited.PARTS; part++) {
      long[] buffer = expander.successors.buffer(part);
      for (int at = 0; at < expander.successors.length(part); at += stride) {
        int index = visited.set(part).find(buffer, at + 1, buffer[at]);
        if (index == StateSet.ABSENT) {
          throw new Unrepeatable();
        }
        names[count++] = Visited.name(part, index);
      }
    }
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

  /** The events along a path, as the shared semantics give them. */
  List<Event> events(List<Integer> path) {
    List<Event> events = new ArrayList<>();
    for (int step = 1; step < path.size(); step++) {
      World before = world(path.get(step - 1));
      Snapshot wanted = world(path.get(step)).snapshot();
      Optional<Event> event =
          Rules.events(before).stream()
              .filter(candidate -> leadsTo(before, candidate, wanted))
              .findFirst();
      events.add(event.orElseThrow(Unrepeatable::new));
    }
    return events;
  }

  private static boolean leadsTo(World before, Event event, Snapshot wanted) {
    World after = before.copy();
    after.apply(event);
    return after.snapshot().equals(wanted);
  }

  /** Lists the graph of a complete search, with its states numbered from 0. */
  void list(Explorer.Listener listener) {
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

  boolean mayRepeat(int state) {
    return Rules.mayRepeat(world(state));
  }

  private World world(int state) {
    expander.state.load(visited, state);
    return expander.state.world();
  }

  /** A transition that the search took cannot be taken again. */
  static final class Unrepeatable extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
