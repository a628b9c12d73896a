package hustings.verify.explore;

import hustings.model.NodeState;
import hustings.model.network.Event;
import hustings.model.network.JudgedProperties;
import hustings.model.network.Obligation;
import hustings.model.network.Property;
import hustings.model.network.Quorum;
import hustings.model.network.Referee;
import hustings.model.network.World;
import hustings.verify.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
  private final SearchedCalm calm;
  private final StateGraph states;
  private final CalmGraph graph;
  private final JudgedProperties properties;
  private final Limits limits;
  private final EndComponents untimed;
  private boolean triedEveryOutcome;

  Liveness(SearchedCalm calm, Limits limits) {
    this.calm = calm;
    this.limits = limits;
    tables = calm.tables;
    states = calm.states;
    properties = tables.configuration.properties();
    // An algorithm's own properties may tell the nodes apart.
    int renamings = properties.declared(Property.Kind.ONCE_SETTLED).isEmpty() ? 1 : calm.group.size;
    graph = calm.group.size == 1 ? calm.graph : Unfolding.of(calm, renamings);
    untimed = new EndComponents(graph, edge -> !graph.isTimed(edge));
  }

  /**
   * Whether some cycle lets no time pass. On one of those, reduction may have put off an event for
   * ever.
   */
  boolean timeStops() {
    return !untimed.all().isEmpty();
  }

  @Nullable Lasso find() {
    if (!properties.anyLiveness()) {
      return null;
    }
    for (int[] component :
        properties.judges(Property.TERMINATION) ? nearestFirst(untimed) : List.<int[]>of()) {
      if (!limits.isOutOfTime() && isFair(untimed, component)) {
        return lasso(untimed, component, List.of(), false);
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
        List<Integer> wrong = wrongStates(component);
        if (!wrong.isEmpty()) {
          return lasso(all, component, wrong, timed);
        }
      }
    }
    return null;
  }

  /** Whether the loop that was found would be one under every outcome of the coins. */
  boolean triedEveryOutcome() {
    return triedEveryOutcome;
  }

  private boolean hasEveryOutcome(int[] component) {
    LuckyCoins lucky = tables.lucky;
    return lucky == null
        || IntStream.of(component)
            .noneMatch(state -> lucky.play(states.load(graph.name(state)).actors));
  }

  /**
   * The components, and the states of each, by their distance from the beginning. Those that other
   * coins might leave come last.
   */
  private List<int[]> nearestFirst(EndComponents components) {
    return components.all().stream()
        .map(
            component ->
                IntStream.of(component)
                    .mapToLong(state -> (long) calm.level(graph, state) << 32 | state)
                    .sorted()
                    .mapToInt(key -> (int) key)
                    .toArray())
        .sorted(Comparator.comparingInt(component -> calm.level(graph, component[0])))
        .collect(
            Collectors.groupingBy(
                component -> !hasEveryOutcome(component), TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .flatMap(List::stream)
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
   * States that show how opinions change, or are wrong, or a declared property is false; none if
   * all is well.
   */
  private List<Integer> wrongStates(int[] component) {
    World head = world(component[0]);
    Quorum quorum = tables.configuration.spec().quorum() ? new Quorum(head) : null;
    boolean terms = tables.configuration.spec().hasTerms();
    Map<Integer, Integer> changes = changes(component, terms);
    if (quorum != null) {
      quorum.leftOut().forEach(changes::remove);
    }
    if (quorum != null && terms) {
      if (properties.judgesTerms() && !quorum.isMetWithout(changes.keySet())) {
        return Stream.concat(Stream.of(component[0]), changes.values().stream()).toList();
      }
    } else if (!changes.isEmpty() && properties.judges(Property.SETTLING)) {
      return List.of(changes.values().iterator().next());
    } else if (!changes.isEmpty()) {
      return IntStream.of(component)
          .filter(state -> new Referee(world(state)).settled() != null)
          .limit(1)
          .boxed()
          .toList();
    } else if (new Referee(head).settled() != null) {
      return List.of(component[0]);
    }
    return properties.declared(Property.Kind.ONCE_SETTLED).isEmpty()
        ? List.of()
        : IntStream.of(component)
            .filter(state -> new Referee(world(state)).eventually() != null)
            .limit(1)
            .boxed()
            .toList();
  }

  /**
   * By node, the first state in which its opinion, or just its leader, is not as in the component's
   * first.
   */
  private Map<Integer, Integer> changes(int[] component, boolean leaderOnly) {
    Map<Integer, Integer> changes = new LinkedHashMap<>();
    Cell<?>[] first = cells(component[0]);
    for (int state : component) {
      Cell<?>[] actors = cells(state);
      for (int node = 0; node < tables.nodes; node++) {
        NodeState before = ((ActorCell) first[node]).value.state();
        NodeState now = ((ActorCell) actors[node]).value.state();
        if (actors[node] != first[node]
            && (!now.leader().equals(before.leader())
                || (!leaderOnly && now.candidate() != before.candidate()))) {
          changes.putIfAbsent(node, state);
        }
      }
    }
    return changes;
  }

  /**
   * From the first state by way of others, letting time pass if asked and meeting all that is owed.
   */
  private Lasso lasso(
      EndComponents components, int[] component, List<Integer> vias, boolean timed) {
    triedEveryOutcome = hasEveryOutcome(component);
    int head = component[0];
    List<Integer> loop = new ArrayList<>();
    for (int via : vias) {
      if (via != head && loop.stream().noneMatch(edge -> graph.target(edge) == via)) {
        extend(components, head, loop, edge -> graph.target(edge) == via);
      }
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
    List<Event> events = calm.wayTo(graph, head);
    int loopStart = events.size();
    events.addAll(calm.follow(graph, head, loop));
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
    return calm.world(graph, state);
  }

  private Cell<?>[] cells(int state) {
    return states.cells(graph.name(state), graph.permutation(state));
  }

  /** Whether all is well in every loop that lets time pass. */
  boolean settlesWhileTimePasses() {
    EndComponents all = new EndComponents(graph, edge -> true);
    return all.all().stream()
        .noneMatch(
            component ->
                edges(all, component).anyMatch(graph::isTimed)
                    && isFair(all, component)
                    && !wrongStates(component).isEmpty());
  }
}
