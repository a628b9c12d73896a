package hustings.verify.prove;

import hustings.model.network.Input;
import hustings.verify.ids.IdClass;
import hustings.verify.prove.LocalMachine.Transition;
import hustings.verify.prove.RingNode.Local;
import hustings.verify.prove.UnclosedProofException.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All that one {@link RingNode} may do, given the histories that are known so far. */
final class RingGraph {
  private static final int LONGEST_HISTORY = 12;

  final RingNode node;
  final Numbering<Local> states = new Numbering<>();

  /** By state and input. */
  private final List<Map<Input, List<Transition<Local>>>> rows = new ArrayList<>();

  RingGraph(RingNode node) {
    this.node = node;
    states.number(node.initial());
  }

  boolean isWinner() {
    return node.own() == IdClass.WINNER;
  }

  String name() {
    return node.steps().name();
  }

  List<Transition<Local>> edges(int state) {
    return rows.get(state).values().stream().flatMap(List::stream).toList();
  }

  /** Gives each state the inputs that it has not had, and says whether a history is new. */
  boolean grow(ProofLimits limits, long mostStates) {
    boolean news = false;
    for (int state = 0; state < states.size(); state++) {
      limits.checkTime();
      limits.checkStates(states.size());
      if (states.size() > mostStates) {
        throw Step.POSSIBLE.fails(
            name()
                + " has more than "
                + mostStates
                + " local states. If they are finite, a larger --max-states allows more");
      }
      if (state == rows.size()) {
        rows.add(new LinkedHashMap<>());
      }
      Local from = states.get(state);
      for (Input input : node.inputs(from)) {
        if (!rows.get(state).containsKey(input)) {
          List<Transition<Local>> results = node.transitions(from, input);
          rows.get(state).put(input, results);
          for (Transition<Local> result : results) {
            news |= reach(result.to());
          }
        }
      }
    }
    return news;
  }

  private boolean reach(Local state) {
    states.number(state);
    boolean news = false;
    for (int port = 0; port < 2; port++) {
      List<Object> sent = state.sent().get(port);
      if (sent.size() > LONGEST_HISTORY) {
        throw Step.POSSIBLE.fails(
            name()
                + " may send more than "
                + LONGEST_HISTORY
                + " different messages on a link, such as "
                + ProofWords.value(sent.get(LONGEST_HISTORY))
                + ". A count or a list that grows with the ring has no end");
      }
      news |= node.arriving().get(1 - port).add(sent);
    }
    return news;
  }
}
