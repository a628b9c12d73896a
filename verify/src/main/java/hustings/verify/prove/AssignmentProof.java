package hustings.verify.prove;

import hustings.model.Winner;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Electorate;
import hustings.model.network.Input;
import hustings.model.network.World;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Result;
import hustings.verify.ids.AbstractNode;
import hustings.verify.ids.IdClass;
import hustings.verify.ids.IdLayout;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One network with every assignment of ids. Two classes do, the winner's id and those that it
 * beats, so the six steps are taken once for each place of the winner.
 */
public final class AssignmentProof extends IdProof {
  public static final String WORDS = "every id assignment";

  /** The orders of three ids. */
  private static final int FEW_ORDERS = 13;

  private final int mostOrders;

  public AssignmentProof() {
    this(MOST_ORDERS);
  }

  private AssignmentProof(int mostOrders) {
    this.mostOrders = mostOrders;
  }

  /** One that gives up where a call involves many ids, since their orders would take long. */
  public static AssignmentProof quick() {
    return new AssignmentProof(FEW_ORDERS);
  }

  @Override
  String subject() {
    return WORDS;
  }

  @Override
  String networks(Configuration configuration) {
    return configuration.topology().name();
  }

  @Override
  Set<String> alsoCovered() {
    return Set.of(
        "knowledge",
        "damage",
        "Node.size",
        "Node.diameter",
        "Node.lattice",
        "Node.coordinates",
        "Node.parent",
        "Node.children",
        "Node.failed");
  }

  @Override
  Optional<String> obstacle(Configuration configuration) {
    return configuration.spec().winner() == Winner.MAX_STARTER
        ? Optional.of("a winner that depends on who starts")
        : Optional.empty();
  }

  @Override
  Result prove(
      Configuration configuration,
      Winner rule,
      IdLayout layout,
      Limits limits,
      List<LocalMachine<?>> machines) {
    Cases cases = new Cases(configuration, rule, layout, limits);
    boolean live = configuration.spec().announces() && cases.isLiveWhoeverWins();
    Collection<List<Integer>> eligible = eligible(configuration);
    int places = eligible.stream().mapToInt(List::size).max().orElse(1);
    for (int place = 0; place < places; place++) {
      // No id leaves its component, so each has its winner at once.
      Set<Integer> winners = new TreeSet<>();
      for (List<Integer> component : eligible) {
        winners.add(component.get(place % component.size()));
      }
      cases.require(winners, live);
      limits.progress().report("places of the winner", place + 1, places);
    }
    cases.inputs.forEach(
        (table, sets) ->
            sets.forEach(
                set -> machines.add(new Machine(new LocalSteps(table.node), List.copyOf(set)))));
    return holds(configuration, Prover.ANY_LINKS)
        .with("winners", places)
        .with("localStates", cases.states)
        .with(Figure.LOCAL_EDGES, cases.edges);
  }

  /** By component, the nodes that could win. */
  private static Collection<List<Integer>> eligible(Configuration configuration) {
    World world = World.initial(configuration);
    Electorate electorate = new Electorate(world);
    return IntStream.range(0, configuration.nodes())
        .filter(node -> world.actor(node).isLive() && !configuration.isFailed(node))
        .boxed()
        .collect(Collectors.groupingBy(electorate::component))
        .values();
  }

  /** The ways to give the nodes their classes. They share what the handlers answered. */
  private final class Cases {
    private final Configuration configuration;
    private final Winner rule;
    private final IdLayout layout;
    private final Limits limits;
    private final Map<AbstractNode, StepTable> tables = new HashMap<>();

    /** The sets of messages that each abstract node has had, less those that lie within others. */
    final Map<StepTable, List<Set<Input>>> inputs = new LinkedHashMap<>();

    long states;
    long edges;

    Cases(Configuration configuration, Winner rule, IdLayout layout, Limits limits) {
      this.configuration = configuration;
      this.rule = rule;
      this.layout = layout;
      this.limits = limits;
    }

    /** Often all but the leader's name can be proved once, with every id in one class. */
    boolean isLiveWhoeverWins() {
      try {
        Result unused = Prover.compose(explore(node -> IdClass.LOSER), Set.of(), limits);
        return true;
      } catch (UnclosedProofException e) {
        inputs.clear();
        return false;
      }
    }

    void require(Set<Integer> winners, boolean live) {
      try {
        LocalGraphs graphs =
            explore(
                node ->
                    winners.contains(node)
                        ? IdClass.WINNER
                        : configuration.isFailed(node) ? IdClass.ANY : IdClass.LOSER);
        for (int node = 0; node < configuration.nodes(); node++) {
          for (Actor actor : graphs.of(node).states()) {
            Safety.requireWinner(configuration.describe(node), actor);
          }
        }
        if (!live) {
          Result unused =
              Prover.compose(
                  graphs,
                  winners.stream().map(configuration::id).collect(Collectors.toSet()),
                  limits);
        }
      } catch (UnclosedProofException e) {
        String premise =
            winners.stream().map(configuration::describe).collect(Collectors.joining(" and "));
        throw e.reworded(words -> "with " + premise + " as the winner, " + words);
      }
    }

    private LocalGraphs explore(IntFunction<IdClass> classes) {
      IntFunction<StepTable> table =
          node ->
              tables.computeIfAbsent(
                  new AbstractNode(
                      configuration,
                      node,
                      classes.apply(node),
                      layout,
                      rule == Winner.MIN,
                      mostOrders),
                  StepTable::new);
      LocalGraphs graphs =
          LocalGraphs.explore(configuration, table::apply, limits.withProgress(Progress.SILENT));
      states += graphs.stateCount();
      edges += graphs.edgeCount();
      for (int node = 0; node < configuration.nodes(); node++) {
        Set<Input> had = new LinkedHashSet<>(graphs.of(node).inputs());
        List<Set<Input>> sets =
            inputs.computeIfAbsent(table.apply(node), unused -> new ArrayList<>());
        if (sets.stream().noneMatch(set -> set.containsAll(had))) {
          sets.removeIf(had::containsAll);
          sets.add(had);
        }
      }
      return graphs;
    }
  }

  /** A node under its start and some messages, in any order and any number of times. */
  private record Machine(LocalSteps steps, List<Input> all) implements LocalMachine<Actor> {
    @Override
    public Actor initial() {
      return steps.initial();
    }

    @Override
    public List<Input> inputs(Actor state) {
      return all.subList(
          state.canStart() ? 0 : 1, state.starting() == Actor.Starting.MUST ? 1 : all.size());
    }

    @Override
    public List<Transition<Actor>> transitions(Actor state, Input input) {
      List<Transition<Actor>> transitions = new ArrayList<>();
      for (LocalSteps.Successor step : steps.of(state, input)) {
        transitions.add(new Transition<>(input, step.sends(), step.after(state)));
      }
      return transitions;
    }
  }
}
