package hustings.verify.explore;

import hustings.model.network.Event;
import hustings.model.network.JudgedProperties;
import hustings.model.network.Obligation;
import hustings.model.network.Property;
import hustings.model.network.Referee;
import hustings.model.network.World;
import hustings.verify.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a fair end component of the calm that breaks a property, and for a fair loop in it that
 * shows how. Fairness only asks for things to happen now and then, so a component is fair if any
 * part of it is.
 */
final class Liveness {
  /** A path, and then a loop from some index on. */
  record Lasso(List<Event> events, int loopStart) {}

  private final Tables tables;
  private final StateGraph states;
  private final CalmGraph graph;
  private final JudgedProperties properties;
  private final Limits limits;
  private boolean timeStops;

  Liveness(BreadthFirstSearch search, Limits limits) {
    this.limits = limits;
    tables = search.tables;
    states = new StateGraph(search);
    graph = new CalmGraph(search, limits);
    properties = tables.configuration.properties();
  }

  /**
   * Whether some cycle lets no time pass. On one of those, reduction may have put off an event for
   * ever.
   */
  boolean timeStops() {
    return timeStops;
  }

  @Nullable Lasso find() {
    EndComponents untimed = new EndComponents(graph, edge -> !graph.isTimed(edge));
    timeStops = !untimed.all().isEmpty();
    for (int[] component :
        properties.judges(Property.TERMINATION) ? nearestFirst(untimed) : List.<int[]>of()) {
      if (!limits.isOutOfTime() && isFair(untimed, component)) {
        return lasso(untimed, component, component[0], false);
      }
    }
    // Where termination holds, a fair run lets time pass.
    boolean timed = properties.judges(Property.TERMINATION);
    if (timed && IntStream.range(0, graph.edges()).noneMatch(graph::isTimed)) {
      return null;
    }
    EndComponents all = new EndComponents(graph, edge -> true);
    for (int[] component : nearestFirst(all)) {
      if (!limits.isOutOfTime()
          && (!timed || edges(all, component).anyMatch(graph::isTimed))
          && isFair(all, component)) {
        OptionalInt wrong = wrongState(component);
        if (wrong.isPresent()) {
          return lasso(all, component, wrong.getAsInt(), timed);
        }
      }
    }
    return null;
  }

  /** The components, and the states of each, by their distance from the beginning. */
  private List<int[]> nearestFirst(EndComponents components) {
    return components.all().stream()
        .map(
            component ->
                IntStream.of(component)
                    .mapToLong(state -> (long) graph.level(state) << 32 | state)
                    .sorted()
                    .mapToInt(key -> (int) key)
                    .toArray())
        .sorted(Comparator.comparingInt(component -> graph.level(component[0])))
        .toList();
  }

  private static IntStream edges(EndComponents components, int[] component) {
    return IntStream.of(component).flatMap(components::edges);
  }

  /** Whether all that is owed throughout is also met inside. */
  private boolean isFair(EndComponents components, int[] component) {
    World head = world(component[0]);
    if (head.awaitedStarts() > 0) {
      return false;
    }
    Set<Integer> owed = owed(component[0]);
    edges(components, component).forEach(edge -> owed.remove(graph.label(edge)));
    for (int index = 1; index < component.length && !owed.isEmpty(); index++) {
      owed.retainAll(owed(component[index]));
    }
    return owed.isEmpty();
  }

  private Set<Integer> owed(int state) {
    Set<Integer> labels = new LinkedHashSet<>();
    Obligation.in(world(state)).forEach(obligation -> labels.add(tables.label(obligation)));
    return labels;
  }

  /**
   * One whose opinions differ from the first's, or are wrong, or in which a declared property is
   * false.
   */
  private OptionalInt wrongState(int[] component) {
    ActorCell[] first = states.load(graph.name(component[0])).actors.clone();
    OptionalInt changed =
        IntStream.of(component).filter(state -> !sharesOpinions(state, first)).findFirst();
    if (changed.isPresent() && properties.judges(Property.SETTLING)) {
      return changed;
    } else if (changed.isPresent()) {
      return IntStream.of(component)
          .filter(state -> new Referee(world(state)).settled() != null)
          .findFirst();
    } else if (new Referee(world(component[0])).settled() != null) {
      return OptionalInt.of(component[0]);
    }
    return properties.declared(Property.Kind.ONCE_SETTLED).isEmpty()
        ? OptionalInt.empty()
        : IntStream.of(component)
            .filter(state -> new Referee(world(state)).eventually() != null)
            .findFirst();
  }

  private boolean sharesOpinions(int state, ActorCell[] others) {
    ActorCell[] actors = states.load(graph.name(state)).actors;
    return IntStream.range(0, actors.length)
        .allMatch(node -> actors[node].sharesOpinionWith(others[node]));
  }

  /**
   * From the first state by way of another, letting time pass if asked and meeting all that is
   * owed.
   */
  private Lasso lasso(EndComponents components, int[] component, int via, boolean timed) {
    int head = component[0];
    List<Integer> loop = new ArrayList<>();
    if (via != head) {
      extend(components, head, loop, edge -> graph.target(edge) == via);
    }
    if (timed && loop.stream().noneMatch(graph::isTimed)) {
      extend(components, head, loop, graph::isTimed);
    }
    for (int label : owed(head)) {
      IntPredicate releases =
          edge -> graph.label(edge) == label || !owed(graph.target(edge)).contains(label);
      if (loop.stream().noneMatch(releases::test)) {
        extend(components, head, loop, releases);
      }
    }
    if (loop.isEmpty() || graph.target(loop.get(loop.size() - 1)) != head) {
      extend(components, head, loop, edge -> graph.target(edge) == head);
    }
    List<Event> events = states.events(states.pathTo(graph.name(head)));
    int loopStart = events.size();
    int at = head;
    for (int edge : loop) {
      events.add(
          states.event(
              graph.name(at), graph.name(graph.target(edge)), label -> label == graph.label(edge)));
      at = graph.target(edge);
    }
    return new Lasso(events, loopStart);
  }

  /** Adds the shortest way from the end of a path to an edge that is wanted, and that edge. */
  private void extend(EndComponents components, int head, List<Integer> path, IntPredicate wanted) {
    record Way(int state, int edge, @Nullable Way before) {}
    int from = path.isEmpty() ? head : graph.target(path.get(path.size() - 1));
    Set<Integer> seen = new HashSet<>(Set.of(from));
    for (Deque<Way> queue = new ArrayDeque<>(List.of(new Way(from, -1, null))); ; ) {
      Way way = queue.remove();
      for (int edge : components.edges(way.state).toArray()) {
        Way longer = new Way(graph.target(edge), edge, way);
        if (wanted.test(edge)) {
          int end = path.size();
          for (Way back = longer; back.before != null; back = back.before) {
            path.add(end, back.edge);
          }
          return;
        } else if (seen.add(longer.state)) {
          queue.add(longer);
        }
      }
    }
  }

  private World world(int state) {
    return states.world(graph.name(state));
  }
}
