package hustings.verify.prove;

import hustings.model.network.Actor;
import hustings.model.network.Input;
import hustings.model.network.Send;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that one node may do. States and inputs are numbered, the same for any number of threads.
 *
 * <p>A state has an edge for the start if {@link Actor#canStart}, and one for every message unless
 * it still {@link Actor.Starting#MUST} start.
 */
public final class LocalGraph {
  /** The number of the initial state. */
  public static final int INITIAL = 0;

  /** The number of {@link Input#START}. */
  public static final int START = 0;

  /** In a row: the state does not take that input. */
  static final int NO_EDGE = Integer.MIN_VALUE;

  /** The number of the effect that sends nothing. */
  static final int SILENT = 0;

  /** As a move's target: the state that it leaves, so that all states share their relaying. */
  static final int STAY = -1;

  /** One handler call. Its ends index {@link #states()}. */
  public record Edge(int from, Input input, int to, List<Send> sends) {}

  /** A place in every row. An input has one for each result that it has in some state. */
  record Column(Input input, int result) {}

  /** What an edge that sends something does. */
  record Move(int target, int effect) {}

  private final List<Actor> states;
  private final Numbering<Column> columns;
  private final List<Input> inputs;
  private final List<List<Send>> effects;
  private final int[][] rows;
  private final int[] moveTargets;
  private final int[] moveEffects;
  private final boolean[] decided;
  private final boolean owesStart;
  private final long edgeCount;
  private final int[] starts;
  private volatile int @Nullable [] components;

  /**
   * Takes the finished tables. A large hive has a billion edges, so each is one int: its target if
   * it sends nothing, and otherwise the complement of its move's number.
   */
  LocalGraph(
      List<Actor> states,
      Numbering<Column> columns,
      List<List<Send>> effects,
      List<Move> moves,
      int[][] rows,
      long edgeCount) {
    this.states = states;
    this.columns = columns;
    inputs = columns.values().stream().map(Column::input).toList();
    this.effects = effects;
    this.rows = rows;
    this.edgeCount = edgeCount;
    moveTargets = moves.stream().mapToInt(Move::target).toArray();
    moveEffects = moves.stream().mapToInt(Move::effect).toArray();
    starts = inputNumbers(Input.START);
    owesStart = states.get(INITIAL).starting() == Actor.Starting.MUST;
    decided = new boolean[states.size()];
    for (int state = 0; state < decided.length; state++) {
      Actor actor = states.get(state);
      decided[state] = actor.state().leader().isPresent() && !actor.state().candidate();
    }
  }

  public int node() {
    return states.get(INITIAL).node();
  }

  public List<Actor> states() {
    return states;
  }

  /**
   * The start, and then every message that a neighbour may send to this node. With abstract ids, an
   * input is listed again for each further result.
   */
  public List<Input> inputs() {
    return inputs;
  }

  /** The edges that leave a state, in the order of {@link #inputs()}. */
  public List<Edge> edges(int state) {
    List<Edge> edges = new ArrayList<>();
    for (int input = 0; input < inputs.size(); input++) {
      int edge = rows[state][input];
      if (edge != NO_EDGE) {
        edges.add(
            new Edge(state, inputs.get(input), target(state, edge), effects.get(effect(edge))));
      }
    }
    return edges;
  }

  public long edgeCount() {
    return edgeCount;
  }

  /** Whether a state knows a leader and is not a candidate. */
  public boolean isDecided(int state) {
    return decided[state];
  }

  int[] starts() {
    return starts;
  }

  boolean canStart() {
    return states.get(INITIAL).canStart();
  }

  /** Whether the node must start before any delivery. Only its initial state can owe that. */
  boolean owesStart() {
    return owesStart;
  }

  /** Whether a state has a start yet to come, so that a quiet execution cannot end in it. */
  boolean isYetToStart(int state) {
    Actor.Starting starting = states.get(state).starting();
    return starting == Actor.Starting.MUST || starting == Actor.Starting.WILL;
  }

  /** Each state's strong component, as {@link StrongComponents} numbers them. */
  int[] components() {
    int[] known = components;
    if (known == null) {
      known = StrongComponents.of(this);
      components = known;
    }
    return known;
  }

  /** Where an input is in {@link #inputs()}. */
  int[] inputNumbers(Input input) {
    return IntStream.iterate(0, result -> result + 1)
        .map(result -> columns.find(new Column(input, result)))
        .takeWhile(number -> number >= 0)
        .toArray();
  }

  /** A state's edges by input, for {@link #target} and {@link #effect} to read. */
  int[] row(int state) {
    return rows[state];
  }

  int target(int from, int edge) {
    if (edge >= 0) {
      return edge;
    }
    int target = moveTargets[~edge];
    return target == STAY ? from : target;
  }

  /** What an edge sends, as an index into {@link #effects()}. */
  int effect(int edge) {
    return edge >= 0 ? SILENT : moveEffects[~edge];
  }

  /** The distinct lists of messages that edges send. */
  List<List<Send>> effects() {
    return effects;
  }
}
