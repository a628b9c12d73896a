package hustings.verify.prove;

import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Input;
import hustings.model.network.Property;
import hustings.model.network.Reaction;
import hustings.model.network.Send;
import hustings.model.network.Violation;
import hustings.verify.prove.UnclosedProofException.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** Grows one node's graph as the messages that it may receive become known. */
final class LocalSearch {
  /** Twice, so that a handler that is not deterministic shows itself. */
  private static final int CALLS = 2;

  private static final int CALLS_BETWEEN_CLOCK_READS = 32;
  private static final int[] NO_EDGES = {};

  /** A state with the edges worked out so far. */
  private static final class Row {
    final int state;
    final int depth;
    int[] edges = NO_EDGES;

    Row(int state, int depth) {
      this.state = state;
      this.depth = depth;
    }
  }

  private final String name;
  private final ProofLimits proofLimits;
  private final Numbering<Actor> states = new Numbering<>();
  private final Numbering<Input> inputs = new Numbering<>();
  private final Numbering<List<Send>> effects = new Numbering<>();
  private final Numbering<LocalGraph.Move> moves = new Numbering<>();
  private final List<Row> rows = new ArrayList<>();
  private final Deque<Row> unfinished = new ArrayDeque<>();
  private int effectsReported;
  private long edgeCount;

  LocalSearch(Configuration configuration, int node, ProofLimits proofLimits) {
    this.proofLimits = proofLimits;
    name = configuration.describe(node);
    inputs.number(Input.START);
    effects.number(List.of());
    number(Actor.initial(configuration, node), 0);
  }

  /** Adds a message that may arrive, and says whether it is new. */
  boolean offer(Input.Receive message) {
    int before = inputs.size();
    return inputs.number(message) == before;
  }

  int stateCount() {
    return states.size();
  }

  /**
   * Gives every state every input. The search is depth first, since then a graph that is infinite
   * shows it at once by a long chain.
   *
   * @param statesElsewhere how many states the other nodes have, for the limit on the total
   */
  void grow(long statesElsewhere) {
    proofLimits.checkMemory();
    unfinished.clear();
    unfinished.addAll(rows);
    while (!unfinished.isEmpty()) {
      finish(unfinished.pop());
      proofLimits.checkStates(statesElsewhere + states.size());
      if (edgeCount > proofLimits.edges()) {
        throw Step.POSSIBLE.fails(
            name
                + " has more than "
                + proofLimits.edges()
                + " local edges. If its states are finite, a larger --max-states allows more");
      }
    }
  }

  /** What the node may send, of the effects found since the last call. */
  List<Send> newSends() {
    List<Send> sends = new ArrayList<>();
    while (effectsReported < effects.size()) {
      sends.addAll(effects.get(effectsReported++));
    }
    return sends;
  }

  LocalGraph graph() {
    int[][] table = new int[rows.size()][];
    for (Row row : rows) {
      table[row.state] = row.edges;
    }
    return new LocalGraph(
        states.values(), inputs, effects.values(), moves.values(), table, edgeCount);
  }

  private void finish(Row row) {
    Actor actor = states.get(row.state);
    boolean receives = actor.starting() != Actor.Starting.MUST;
    int first = row.edges.length;
    int[] edges = Arrays.copyOf(row.edges, inputs.size());
    for (int input = first; input < edges.length; input++) {
      if ((input - first) % CALLS_BETWEEN_CLOCK_READS == 0) {
        proofLimits.checkTime();
      }
      boolean enabled = input == LocalGraph.START ? actor.canStart() : receives;
      edges[input] = enabled ? call(row, actor, inputs.get(input)) : LocalGraph.NO_EDGE;
    }
    row.edges = edges;
  }

  private int call(Row row, Actor actor, Input input) {
    Reaction reaction = actor.react(input, CALLS);
    Violation violation = reaction.violation();
    // A change of leader is an edge like any other, which step 2 then objects to.
    if (violation != null && violation.property() != Property.STABILITY) {
      throw Step.POSSIBLE.fails(violation.detail() + ", " + ProofWords.on(input, actor));
    }
    Actor after = reaction.after();
    if (!after.timers().isEmpty()) {
      throw Step.POSSIBLE.fails(
          name + " sets a timer " + ProofWords.on(input, actor) + ", and the proof has no timers");
    }
    edgeCount++;
    int target = after.equals(actor) ? row.state : number(after, row.depth + 1);
    if (reaction.sends().isEmpty()) {
      return target;
    }
    return ~moves.number(
        new LocalGraph.Move(
            target == row.state ? LocalGraph.STAY : target, effects.number(reaction.sends())));
  }

  private int number(Actor actor, int depth) {
    int state = states.number(actor);
    if (state == rows.size()) {
      if (depth > proofLimits.depth(inputs.size())) {
        throw Step.POSSIBLE.fails(
            name
                + " is still reaching new states after "
                + depth
                + " inputs, so its states seem infinite. Each message is offered any number of"
                + " times, which a count or a queue of messages does not survive");
      }
      Row row = new Row(state, depth);
      rows.add(row);
      unfinished.push(row);
    }
    return state;
  }
}
