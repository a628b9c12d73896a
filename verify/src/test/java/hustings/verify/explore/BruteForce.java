package hustings.verify.explore;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Outcome;
import hustings.model.network.Property;
import hustings.model.network.Referee;
import hustings.model.network.Rules;
import hustings.model.network.Snapshot;
import hustings.model.network.TimeGrid;
import hustings.model.network.Timing;
import hustings.model.network.Violation;
import hustings.model.network.World;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jspecify.annotations.Nullable;

/**
 * The plainest check of the shared semantics, with none of the engine's tables, grids or short
 * cuts. It draws every value of every range, and lets time pass one unit at a time.
 */
final class BruteForce {
  /** An event, with the state that each outcome of its coins and draws leads to. */
  private record Step(int from, List<Integer> to, List<PlainStep> outcomes) {
    boolean any(Predicate<PlainStep> test) {
      return outcomes.stream().anyMatch(test);
    }
  }

  /** The labels of the properties that some execution breaks. */
  final Set<String> broken = new TreeSet<>();

  /** The labels of the {@code sometimes} properties that are true somewhere. */
  final Set<String> witnessed = new TreeSet<>();

  /** Whether it saw the whole graph. What it found broken in a part is broken all the same. */
  final boolean whole;

  /** The length of the shortest violation other than a loop, or -1. */
  int shortest = -1;

  int transitions;
  boolean engaged;

  private final Configuration configuration;
  private final Map<Snapshot, Integer> numbers = new HashMap<>();
  private final List<World> worlds = new ArrayList<>();
  private final List<Integer> depths = new ArrayList<>();
  private final List<Step> calm = new ArrayList<>();

  BruteForce(Configuration asked, int mostStates) {
    configuration = everyMoment(asked);
    number(World.initial(configuration), 0);
    int state = 0;
    while (state < worlds.size() && state < mostStates) {
      expand(state++);
    }
    whole = state == worlds.size();
    judgeLiveness();
  }

  /** Under drift, the unit is the largest share of 1 that keeps every drifted duration whole. */
  static Configuration everyMoment(Configuration asked) {
    Timing timing = asked.conditions().timing();
    long unit =
        BigInteger.valueOf(timing.ticksPerUnit())
            .gcd(BigInteger.valueOf(timing.drift()))
            .longValue();
    return asked.with(asked.conditions().with(timing.with(new TimeGrid(unit, 1, false))));
  }

  int states() {
    return worlds.size();
  }

  private int number(World world, int depth) {
    return numbers.computeIfAbsent(
        world.snapshot(),
        added -> {
          worlds.add(world);
          depths.add(depth);
          return worlds.size() - 1;
        });
  }

  private void expand(int from) {
    World world = worlds.get(from);
    Referee referee = new Referee(world);
    if (isUnsafe(referee.review(), depths.get(from))) {
      return;
    }
    engaged |= Referee.isEngaged(world);
    for (Property property : configuration.properties().declared(Property.Kind.SOMETIMES)) {
      if (referee.witnesses(property)) {
        witnessed.add(property.label());
      }
    }
    List<Event> events = new ArrayList<>(Rules.events(world));
    events.removeIf(Event.Elapse.class::isInstance);
    Event unit = new Event.Elapse(configuration.conditions().timing().grid().step());
    if (Rules.allows(world, unit)) {
      events.add(unit);
    }
    events.forEach(event -> take(from, event));
  }

  private void take(int from, Event first) {
    Step step = new Step(from, new ArrayList<>(), new ArrayList<>());
    int depth = depths.get(from) + 1;
    boolean safe = true;
    for (Event event = first; event != null; transitions++) {
      World next = worlds.get(from).copy();
      Outcome outcome = next.apply(event);
      if (outcome.reaction() != null && isUnsafe(outcome.reaction().violation(), depth)) {
        safe = false;
      } else {
        step.to.add(number(next, depth));
        step.outcomes.add(new PlainStep(worlds.get(from), outcome));
      }
      event = outcome.alternative();
    }
    if (safe && step.any(PlainStep::calm)) {
      calm.add(step);
    }
  }

  private boolean isUnsafe(@Nullable Violation violation, int depth) {
    if (violation != null) {
      note(violation);
      shortest = shortest < 0 ? depth : Math.min(shortest, depth);
    }
    return violation != null;
  }

  private void note(@Nullable Violation violation) {
    if (violation != null) {
      broken.add(violation.property().label());
    }
  }

  private void note(Property property, boolean fails) {
    if (fails && configuration.properties().judges(property)) {
      broken.add(property.label());
    }
  }

  private void judgeLiveness() {
    note(Property.TERMINATION, !fairEndComponents(PlainStep::passesTime).isEmpty());
    for (List<Step> component : fairEndComponents(none -> false)) {
      for (Step step : component) {
        note(Property.SETTLING, step.any(PlainStep::changesOpinion));
        note(new Referee(worlds.get(step.from)).eventually());
      }
    }
    // Unless settling is asked for, opinions that keep changing must be right all the while.
    boolean settles = configuration.properties().judges(Property.SETTLING);
    for (List<Step> component : fairEndComponents(step -> settles && step.changesOpinion())) {
      component.forEach(step -> note(new Referee(worlds.get(step.from)).settled()));
    }
  }

  /** Drops steps that may leave their strongly connected component, until none does. */
  private List<List<Step>> fairEndComponents(Predicate<PlainStep> barred) {
    List<Step> steps = new ArrayList<>(calm);
    steps.removeIf(step -> step.any(barred));
    int[] component = new int[worlds.size()];
    do {
      Graph<Integer, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
      for (Step step : steps) {
        graph.addVertex(step.from);
        for (int to : step.to) {
          graph.addVertex(to);
          graph.addEdge(step.from, to);
        }
      }
      for (Set<Integer> states :
          new KosarajuStrongConnectivityInspector<>(graph).stronglyConnectedSets()) {
        int name = states.iterator().next();
        states.forEach(state -> component[state] = name);
      }
    } while (steps.removeIf(
        step -> step.to.stream().anyMatch(to -> component[to] != component[step.from])));
    Map<Integer, List<Step>> components = new HashMap<>();
    steps.forEach(
        step -> components.computeIfAbsent(component[step.from], c -> new ArrayList<>()).add(step));
    return components.values().stream()
        .filter(
            inside ->
                PlainStep.starved(inside.stream().flatMap(s -> s.outcomes.stream()).toList())
                    .isEmpty())
        .toList();
  }
}
