package hustings.verify.explore;

import hustings.model.network.Channel;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Outcome;
import hustings.model.network.Rules;
import hustings.model.network.Site;
import hustings.model.network.Snapshot;
import hustings.model.network.World;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The graph that a search explored. Neither transitions nor parents are stored, since only a
 * counterexample or a search for cycles needs them: they are worked out again. Under a symmetry a
 * state of an execution is one that was kept, and a permutation to apply to it.
 */
final class StateGraph {
  private record Image(int state, int permutation) {}

  private final Configuration configuration;
  private final Function<World, List<Event>> wayToRoot;
  private final Visited visited;
  private final Expander expander;
  private final Tables tables;
  private final @Nullable IgnoredMessages ignored;
  private final @Nullable Representatives representatives;

  StateGraph(BreadthFirstSearch search) {
    configuration = search.tables.configuration;
    wayToRoot = search.wayToRoot;
    visited = search.visited;
    expander = search.expander();
    tables = search.tables;
    ignored = search.reductions.ignored;
    representatives = search.reductions.representatives;
  }

  /** The successors of a state that the search expanded. */
  List<Integer> successors(int state) {
    List<Integer> names = new ArrayList<>();
    expander.expand(state, (target, label, sameEvent, renaming) -> names.add(target), true);
    return names;
  }

  /** The events of a shortest way to an image of a state, as the shared semantics give them. */
  List<Event> wayTo(int state, int permutation) {
    Deque<List<Event>> steps = new ArrayDeque<>();
    Image at = new Image(state, permutation);
    for (int level = visited.level(state) - 1; level >= 0; level--) {
      Image before = predecessor(at, level);
      steps.addFirst(
          step(
              world(before.state, before.permutation),
              world(at.state, at.permutation),
              label -> true));
      at = before;
    }
    World root = world(at.state, at.permutation);
    List<Event> events = new ArrayList<>(wayToRoot.apply(root));
    steps.forEach(events::addAll);
    // The first starts commute, and a search that renames nothing takes them in node order.
    events
        .subList(0, Math.min(events.size(), root.owedStarts()))
        .sort(Comparator.comparingInt(start -> ((Event.Start) start).node()));
    return events;
  }

  private Image predecessor(Image image, int level) {
    List<Integer> renamings = new ArrayList<>();
    for (int part = 0; part < Visited.PARTS; part++) {
      for (int index = visited.start(level, part);
          index < visited.start(level + 1, part);
          index++) {
        expander.expand(
            Visited.name(part, index),
            (target, label, sameEvent, renaming) -> {
              if (target == image.state) {
                renamings.add(renaming);
              }
            },
            true);
        if (!renamings.isEmpty()) {
          return new Image(
              Visited.name(part, index),
              representatives == null
                  ? image.permutation
                  : representatives.group.after(image.permutation, renamings.get(0)));
        }
      }
    }
    throw new Unrepeatable();
  }

  /** The image of an edge's label. */
  int label(int label, int permutation) {
    return representatives == null ? label : representatives.images.ofLabel(label, permutation);
  }

  /** The events of a step from one state to another, whose label passes a test. */
  List<Event> step(World before, World to, IntPredicate wanted) {
    Snapshot target = to.snapshot();
    for (Event first : candidates(before)) {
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
    throw representatives == null ? new Unrepeatable() : new Symmetry.BrokenException();
  }

  /** Where a search takes only the first node's event, an image of it may have another's. */
  private static List<Event> candidates(World world) {
    List<Event> events = new ArrayList<>(Rules.events(world));
    for (int node = 0; node < world.configuration().nodes(); node++) {
      Stream.of(new Event.Start(node), new Event.LeaveOut(node))
          .filter(event -> Rules.allows(world, event))
          .forEach(events::add);
    }
    return events;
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

  World world(int state, int permutation) {
    return tables.world(cells(state, permutation));
  }

  /** An image of a state, by slot. */
  Cell<?>[] cells(int state, int permutation) {
    Cell<?>[] cells = load(state).cells();
    return representatives == null || permutation == Automorphisms.IDENTITY
        ? cells
        : representatives.images.of(cells, permutation);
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
