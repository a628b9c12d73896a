package hustings.verify.program;

import hustings.model.network.BoundException;
import hustings.model.network.CutOffException;
import hustings.model.network.Input;
import hustings.verify.json.Growth;
import hustings.verify.program.ProgramState.ProgramNode;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * When to give up on a node whose states may never repeat, because it gives none or keeps counting.
 * Each new input may cost a replay of all before it, so the limit is on that work and not on the
 * length of a run.
 */
final class InputLimit {
  static final String NO_STATE =
      "the program gives no \"state\", so each history is a state of its own and a run that goes on never closes into a loop; give \"state\" in every reply";

  private static final long LINES_IN_ALL = 60_000;
  private static final long FEWEST_LINES = 15_000;

  /** An allowance of more states than this is the user's word that the search does end. */
  private static final long USUAL_STATES = 2_000_000;

  /** Once one node has run out, those of networks as large are not followed as far. */
  private static final int LONG_ONCE_REACHED = 32;

  private static final long LINES_ONCE_REACHED = 1000;

  private final IdentityHashMap<ProgramNode, Long> spent = new IdentityHashMap<>();
  private volatile long scale = 1;
  private int smallestCutOff = Integer.MAX_VALUE;

  void allow(long maxStates) {
    scale =
        maxStates == Long.MAX_VALUE || maxStates <= USUAL_STATES
            ? 1
            : Math.min(maxStates / 200_000, 1 << 30);
  }

  /** What led to a verdict did end, so it does not count against the next try or configuration. */
  synchronized void decided() {
    spent.clear();
  }

  /**
   * Lets a new input be asked.
   *
   * @param lines what that will cost
   * @param lenient perhaps no execution has the input, so only its handler fails
   * @throws CutOffException if the node has cost too much
   */
  synchronized void spend(Query query, int lines, boolean lenient) {
    ProgramState state = query.from();
    ProgramNode node = state.node;
    int nodes = node.init.members().size();
    long usual = usualLength(node);
    int length = state.route.length();
    if (lenient) {
      if (length >= 2 * usual) {
        throw new BoundException("keeps being given inputs, and its state does not repeat");
      }
      return;
    }
    boolean reached = nodes >= smallestCutOff;
    boolean mayRecur =
        query.call().input() instanceof Input.Timeout || !query.call().asked().isEmpty();
    if (length >= (reached ? LONG_ONCE_REACHED : usual) || (mayRecur && !state.hasState())) {
      long total = spent.merge(node, (long) lines, Long::sum);
      long allowed =
          reached
              ? LINES_ONCE_REACHED / nodes
              : state.hasState() ? Math.max(FEWEST_LINES, LINES_IN_ALL / nodes) : FEWEST_LINES;
      if (total > scale * allowed) {
        smallestCutOff = Math.min(smallestCutOff, nodes);
        throw new CutOffException(
            (state.hasState() ? growing(state) : NO_STATE)
                + ". If it does end, allow more than "
                + USUAL_STATES
                + " states with --max-states");
      }
    }
  }

  /** Several times the inputs that it takes to hear of every node on every port. */
  static long usualLength(ProgramNode node) {
    return 64 + 4L * node.init.members().size() * node.init.peers().size();
  }

  private static String growing(ProgramState last) {
    String owner = "the node with id " + last.node.init.id();
    Growth growth = new Growth();
    Map<String, Long> sizes = new TreeMap<>();
    ProgramState state = last.node.fresh;
    for (Call call : last.route.calls()) {
      state = Objects.requireNonNull(state.answers.get(call)).to();
      growth.measure(owner, state.toJson(), (field, size) -> sizes.merge(field, size, Math::max));
    }
    return sizes.entrySet().stream()
            .filter(field -> field.getValue() > LONG_ONCE_REACHED / 4)
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse("the state of " + owner)
        + " keeps growing, so the states may never end; bound it, or leave it out of the state";
  }
}
