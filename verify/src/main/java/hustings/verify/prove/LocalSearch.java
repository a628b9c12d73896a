package hustings.verify.prove;

import hustings.model.network.Actor;
import hustings.model.network.Input;
import hustings.model.network.Send;
import hustings.verify.prove.UnclosedProofException.Step;
import hustings.verify.trace.ExternalAlgorithm;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/** Grows one node's graph as the messages that it may receive become known. */
final class LocalSearch {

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
  private final LocalSteps steps;
  private final Numbering<LocalGraph.Column> inputs = new Numbering<>();
  private final Numbering<List<Send>> effects = new Numbering<>();
  private final Numbering<LocalGraph.Move> moves = new Numbering<>();
  private final List<Function<Actor, List<LocalSteps.Successor>>> handlers = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();
  private final Deque<Row> unfinished = new ArrayDeque<>();
  private int effectsReported;
  private long edgeCount;

  LocalSearch(LocalSteps steps, ProofLimits proofLimits) {
    this.steps = steps;
    this.proofLimits = proofLimits;
    name = steps.name();
    column(Input.START, 0);
    effects.number(List.of());
    number(steps.initial(), 0);
  }

  /** Adds a message that may arrive, and says whether it is new. */
  boolean offer(Input.Receive message) {
    int before = inputs.size();
    return column(message, 0) == before;
  }

  private int column(Input input, int result) {
    int number = inputs.number(new LocalGraph.Column(input, result));
    if (number == handlers.size()) {
      handlers.add(steps.on(input));
    }
    return number;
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
    prefetch(statesElsewhere);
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

  /** Tells a program what it is about to be asked, from the first state that takes messages. */
  private void prefetch(long statesElsewhere) {
    Actor first =
        states.get(states.size() > 1 && states.get(0).starting() == Actor.Starting.MUST ? 1 : 0);
    if (first.self().configuration().algorithm() instanceof ExternalAlgorithm<?, ?> external
        && inputs.size() > 1) {
      external.prefetch(
          first.state(),
          inputs.values().stream()
              .skip(first.canStart() ? 0 : 1)
              .map(LocalGraph.Column::input)
              .toList(),
          count -> {
            proofLimits.checkTime();
            proofLimits.checkStates(statesElsewhere + count);
            return count * inputs.size() <= proofLimits.edges();
          });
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
      table[row.state] = widened(row.edges);
    }
    return new LocalGraph(
        states.values(), inputs, effects.values(), moves.values(), table, edgeCount);
  }

  private void finish(Row row) {
    Actor actor = states.get(row.state);
    boolean receives = actor.starting() != Actor.Starting.MUST;
    int first = row.edges.length;
    int[] edges = widened(row.edges);
    for (int index = first; index < edges.length; index++) {
      if ((index - first) % CALLS_BETWEEN_CLOCK_READS == 0) {
        proofLimits.checkTime();
      }
      LocalGraph.Column column = inputs.get(index);
      if (column.result() == 0 && (index == LocalGraph.START ? actor.canStart() : receives)) {
        List<LocalSteps.Successor> results = handlers.get(index).apply(actor);
        edges[index] = edge(row, results.get(0));
        for (int result = 1; result < results.size(); result++) {
          int further = column(column.input(), result);
          edges = widened(edges);
          edges[further] = edge(row, results.get(result));
        }
      }
    }
    row.edges = edges;
  }

  private int[] widened(int[] edges) {
    if (edges.length == inputs.size()) {
      return edges;
    }
    int[] wider = Arrays.copyOf(edges, inputs.size());
    Arrays.fill(wider, edges.length, wider.length, LocalGraph.NO_EDGE);
    return wider;
  }

  private int edge(Row row, LocalSteps.Successor step) {
    edgeCount++;
    Actor change = step.change();
    int target = change == null ? row.state : number(change, row.depth + 1);
    if (step.sends().isEmpty()) {
      return target;
    }
    return ~moves.number(
        new LocalGraph.Move(
            change == null ? LocalGraph.STAY : target, effects.number(step.sends())));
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
