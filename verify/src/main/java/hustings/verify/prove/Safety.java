package hustings.verify.prove;

import static java.util.stream.Collectors.toSet;

import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Electorate;
import hustings.verify.ids.AbstractValue;
import hustings.verify.prove.UnclosedProofException.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** Step 2: agreement, validity and stability. */
final class Safety {
  private record Opinion(int node, long leader) {}

  private Safety() {}

  /**
   * Requires that each component's states name one leader only, and the promised one. Returns
   * those.
   */
  static Set<Long> requireOneLeader(LocalGraphs graphs, Electorate electorate) {
    Configuration configuration = graphs.configuration();
    Map<Integer, Opinion> firstInComponent = new HashMap<>();
    for (int node = 0; node < configuration.nodes(); node++) {
      for (Actor actor : graphs.of(node).states()) {
        OptionalLong leader = actor.state().leader();
        if (leader.isEmpty()) {
          continue;
        }
        Opinion opinion = new Opinion(node, leader.getAsLong());
        String objection = electorate.objection(node, opinion.leader());
        if (objection != null) {
          throw Step.SAFETY.fails(mayHold(configuration, opinion) + ", " + objection);
        }
        Opinion first = firstInComponent.putIfAbsent(electorate.component(node), opinion);
        if (first != null && first.leader() != opinion.leader()) {
          throw Step.SAFETY.fails(
              mayHold(configuration, first) + ", and " + mayHold(configuration, opinion));
        }
      }
    }
    return firstInComponent.values().stream().map(Opinion::leader).collect(toSet());
  }

  /** Requires that an abstract state names the winner, or nobody. */
  static void requireWinner(String name, Actor actor) {
    if (AbstractValue.mayNameAnother(actor.state())) {
      throw Step.SAFETY.fails(
          name
              + " may hold a leader that is not the winner, in state "
              + ProofWords.value(actor.state()));
    }
  }

  /** Requires that no edge forgets a leader. With one leader only, none can change it. */
  static void requireStable(Configuration configuration, LocalGraph graph) {
    List<Actor> states = graph.states();
    for (int state = 0; state < states.size(); state++) {
      if (states.get(state).state().leader().isEmpty()) {
        continue;
      }
      for (LocalGraph.Edge edge : graph.edges(state)) {
        if (states.get(edge.to()).state().leader().isEmpty()) {
          throw Step.SAFETY.fails(
              configuration.describe(graph.node())
                  + " may forget its leader "
                  + ProofWords.on(edge.input(), states.get(state)));
        }
      }
    }
  }

  private static String mayHold(Configuration configuration, Opinion opinion) {
    return configuration.describe(opinion.node()) + " may hold leader " + opinion.leader();
  }
}
