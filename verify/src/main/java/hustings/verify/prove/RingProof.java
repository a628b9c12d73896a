package hustings.verify.prove;

import static hustings.model.Node.PREDECESSOR;
import static hustings.model.Node.SUCCESSOR;

import hustings.model.Networks;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Input;
import hustings.model.network.Send;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.ids.AbstractNode;
import hustings.verify.ids.IdClass;
import hustings.verify.ids.IdLayout;
import hustings.verify.prove.LocalMachine.Transition;
import hustings.verify.prove.RingNode.Local;
import hustings.verify.prove.UnclosedProofException.Step;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/**
 * Rings of every size, with every assignment of ids. Cut at the winner, a ring is a line: the
 * winner, and then any number of other nodes. One graph stands for all of those.
 */
public final class RingProof extends IdProof {
  public static final String WORDS = "rings of every size";

  private static final long MOST_STATES = 5_000;

  @Override
  String subject() {
    return WORDS;
  }

  @Override
  String networks(Configuration configuration) {
    return WORDS;
  }

  @Override
  Set<String> alsoCovered() {
    return Set.of();
  }

  @Override
  Optional<String> obstacle(Configuration configuration) {
    Spec spec = configuration.spec();
    if (!configuration.topology().isRing() || spec.networks() == Networks.COMPLETE) {
      return Optional.of("other networks");
    } else if (!List.of(Starters.ANY, Starters.ALL)
        .contains(configuration.conditions().starters())) {
      return Optional.of("listed starters");
    }
    return spec.winner() == Winner.MAX_STARTER && spec.lateStarts()
        ? Optional.of("late starts where the largest starter wins")
        : Optional.empty();
  }

  @Override
  Result prove(
      Configuration given,
      Winner rule,
      IdLayout layout,
      Limits limits,
      List<LocalMachine<?>> machines) {
    Configuration configuration =
        AbstractNode.roomy(
            new Configuration(
                given.algorithm(), Topologies.ring(3), new long[] {0, 1, 2}, given.conditions()));
    boolean fifo = configuration.conditions().fifo();
    List<Histories> arriving = List.of(new Histories(fifo), new Histories(fifo));
    Actor.Starting usual = Actor.initial(configuration, 0).starting();
    // The largest starter began by starting. Nodes with larger ids may be there, but never start.
    boolean byStarting = rule == Winner.MAX_STARTER;
    Map<IdClass, Actor.Starting> roles = new EnumMap<>(IdClass.class);
    roles.put(IdClass.WINNER, byStarting ? Actor.Starting.MUST : usual);
    roles.put(IdClass.OWN, usual);
    if (byStarting && usual == Actor.Starting.MAY) {
      roles.put(IdClass.HIGH_OWN, Actor.Starting.CANNOT);
    }
    List<RingGraph> graphs = new ArrayList<>();
    try {
      roles.forEach(
          (own, starting) -> {
            AbstractNode node =
                new AbstractNode(
                    configuration, graphs.size(), own, layout, rule == Winner.MIN, MOST_ORDERS);
            graphs.add(new RingGraph(new RingNode(new StepTable(node), own, starting, arriving)));
            machines.add(new RingNode(new LocalSteps(node), own, starting, arriving));
          });
      explore(graphs, limits);
      graphs.forEach(RingProof::requireSafe);
      requireTermination(graphs);
      requireCompletion(graphs, configuration.spec().announces());
    } catch (UnclosedProofException e) {
      throw e.reworded(
          words ->
              words
                  .replace(configuration.describe(0), "the winner")
                  .replace(configuration.describe(1), "another node")
                  .replace(configuration.describe(2), "a larger node that never starts"));
    }
    long edges = 0;
    for (RingGraph graph : graphs) {
      for (int state = 0; state < graph.states.size(); state++) {
        edges += graph.edges(state).size();
      }
    }
    return holds(configuration, "whether or not links copy messages")
        .with("histories", arriving.get(PREDECESSOR).size() + arriving.get(SUCCESSOR).size() - 1)
        .with("localStates", graphs.stream().mapToLong(graph -> graph.states.size()).sum())
        .with(Figure.LOCAL_EDGES, edges);
  }

  /** Step 1: until no history is new. */
  private static void explore(List<RingGraph> graphs, Limits limits) {
    ProofLimits proofLimits = new ProofLimits(limits, graphs.size());
    long most = limits.maxStates() == Long.MAX_VALUE ? MOST_STATES : limits.maxStates();
    for (boolean news = true; news; ) {
      news = false;
      for (RingGraph graph : graphs) {
        news |= graph.grow(proofLimits, most);
      }
    }
  }

  /** Step 2: every leader is the winner, and none is forgotten. */
  private static void requireSafe(RingGraph graph) {
    for (int state = 0; state < graph.states.size(); state++) {
      Actor actor = graph.states.get(state).actor();
      Safety.requireWinner(graph.name(), actor);
      for (Transition<Local> edge : graph.edges(state)) {
        if (actor.state().leader().isPresent() && edge.to().actor().state().leader().isEmpty()) {
          throw Step.SAFETY.fails(
              graph.name() + " may forget its leader " + ProofWords.on(edge.input(), actor));
        }
      }
    }
  }

  /**
   * Step 3. In an endless execution, messages keep causing each other through steps that can be
   * repeated. The line is finite, so they must keep passing the winner or turning back.
   */
  private static void requireTermination(List<RingGraph> graphs) {
    record Arrow(RingGraph at, Input consumed, Input sent) {}
    Graph<Input, DefaultEdge> causes = new DefaultDirectedGraph<>(DefaultEdge.class);
    Set<Arrow> returning = new LinkedHashSet<>();
    for (RingGraph graph : graphs) {
      Graph<Integer, DefaultEdge> local = new DefaultDirectedGraph<>(DefaultEdge.class);
      for (int state = 0; state < graph.states.size(); state++) {
        local.addVertex(state);
        for (Transition<Local> edge : graph.edges(state)) {
          Graphs.addEdgeWithVertices(local, state, graph.states.find(edge.to()));
        }
      }
      Map<Integer, Set<Integer>> cycles = components(local);
      for (int state = 0; state < graph.states.size(); state++) {
        for (Transition<Local> edge : graph.edges(state)) {
          if (edge.input() instanceof Input.Receive consumed
              && Objects.requireNonNull(cycles.get(state)).contains(graph.states.find(edge.to()))) {
            for (Send send : edge.sends()) {
              Input sent = new Input.Receive(1 - send.port(), send.message());
              Graphs.addEdgeWithVertices(causes, consumed, sent);
              if (graph.isWinner() || send.port() == consumed.port()) {
                returning.add(new Arrow(graph, consumed, sent));
              }
            }
          }
        }
      }
    }
    Map<Input, Set<Input>> cycles = components(causes);
    for (Arrow arrow : returning) {
      if (Objects.requireNonNull(cycles.get(arrow.consumed)).contains(arrow.sent)) {
        throw Step.TERMINATION.fails(
            arrow.at.name()
                + " may receive "
                + ProofWords.input(arrow.consumed)
                + " for ever, since what it sends in answer can bring that message back");
      }
    }
  }

  private static <V> Map<V, Set<V>> components(Graph<V, DefaultEdge> graph) {
    Map<V, Set<V>> components = new HashMap<>();
    for (Set<V> component :
        new KosarajuStrongConnectivityInspector<>(graph).stronglyConnectedSets()) {
      component.forEach(member -> components.put(member, component));
    }
    return components;
  }

  /** All that has crossed a link, each way. */
  private record QuietLink(List<Object> forward, List<Object> backward) {
    static QuietLink before(Local node) {
      return new QuietLink(node.had().get(PREDECESSOR), node.sent().get(PREDECESSOR));
    }

    static QuietLink after(Local node) {
      return new QuietLink(node.sent().get(SUCCESSOR), node.had().get(SUCCESSOR));
    }
  }

  /** The winner and some nodes after it: the link that they end in, and what is among them. */
  private record Stretch(QuietLink end, boolean engaged, boolean undecided) {
    Stretch then(Local node, boolean mustKnow) {
      return new Stretch(
          QuietLink.after(node),
          engaged || node.actor().engaged(),
          undecided || (mustKnow && isUndecided(node)));
    }
  }

  /**
   * Step 4. A quiet ring is a state of the winner and then any word of other states, in which both
   * ends of each link agree on what has crossed it. None may leave an election unfinished.
   */
  private static void requireCompletion(List<RingGraph> graphs, boolean announces) {
    Map<QuietLink, List<Local>> others = new HashMap<>();
    for (RingGraph graph : graphs.subList(1, graphs.size())) {
      quiet(graph)
          .forEach(
              node ->
                  others
                      .computeIfAbsent(QuietLink.before(node), link -> new ArrayList<>())
                      .add(node));
    }
    for (Local winner : quiet(graphs.get(0))) {
      QuietLink last = QuietLink.before(winner);
      Numbering<Stretch> stretches = new Numbering<>();
      stretches.number(new Stretch(last, false, false).then(winner, true));
      Map<Stretch, Local> stragglers = new HashMap<>();
      for (int index = 0; index < stretches.size(); index++) {
        Stretch stretch = stretches.get(index);
        Local straggler = stragglers.getOrDefault(stretch, winner);
        if (stretch.equals(new Stretch(last, true, true))) {
          throw Step.QUIET.fails(
              "a ring may go quiet with "
                  + graphs.get(isUndecided(winner) ? 0 : 1).name()
                  + " undecided, in state "
                  + ProofWords.value(straggler.actor().state()));
        }
        for (Local next : others.getOrDefault(stretch.end, List.of())) {
          Stretch longer = stretch.then(next, announces);
          stretches.number(longer);
          stragglers.putIfAbsent(longer, stretch.undecided ? straggler : next);
        }
      }
    }
  }

  private static List<Local> quiet(RingGraph graph) {
    return graph.states.values().stream()
        .filter(node -> !node.actor().canStart() || node.actor().starting() == Actor.Starting.MAY)
        .toList();
  }

  private static boolean isUndecided(Local node) {
    return node.actor().state().leader().isEmpty() || node.actor().state().candidate();
  }
}
