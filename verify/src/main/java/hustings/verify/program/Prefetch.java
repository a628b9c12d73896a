package hustings.verify.program;

import hustings.model.network.Input;
import hustings.verify.program.ProgramState.ProgramNode;
import hustings.verify.program.ProgramState.Transition;
import hustings.verify.protocol.Question;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Asks one node what the prover is about to: every input in every state. Asked one by one, each
 * would cost a round trip, and each change of state a replay.
 *
 * <p>So the inputs that will probably leave a state as it is are written together, with one more
 * after them, and the process goes on from wherever that leads. A wrong guess costs nothing: each
 * reply is kept, or compared, for the state that the process was really in.
 */
final class Prefetch {
  /** The program asked a question, and so has taken the next input for its answer. */
  static final class Unforeseen extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private static final Question.Answers NONE =
      question -> {
        throw new Unforeseen();
      };

  /** What is known of a state, by input. */
  private final class Row {
    final @Nullable ProgramState[] targets = new ProgramState[calls.size()];
    final BitSet unasked = new BitSet();

    /** The inputs that leave it as it is, or are guessed to. */
    final BitSet quiet = new BitSet();

    /** The shortest way here, once the search has come to it. */
    @Nullable History way;
  }

  private final ReplyCache replies;
  private final Players players;
  private final List<Call> calls;
  private final boolean lateStarts;
  private final LongPredicate goOn;
  private final Map<ProgramState, Row> rows = new HashMap<>();
  private final int start;

  /** Takes messages, and perhaps the start. It goes on while so many states are allowed. */
  Prefetch(
      ReplyCache replies,
      Players players,
      List<Input> inputs,
      boolean lateStarts,
      LongPredicate goOn) {
    this.replies = replies;
    this.players = players;
    this.lateStarts = lateStarts;
    this.goOn = goOn;
    calls = inputs.stream().map(input -> new Call(input, List.of())).toList();
    start = inputs.indexOf(Input.START);
  }

  /** Breadth first, so that the states furthest away are mostly done in passing. */
  void run(ProgramState first) {
    row(first).way = first.route;
    Deque<Row> queue = new ArrayDeque<>(List.of(row(first)));
    while (!queue.isEmpty() && goOn.test(rows.size())) {
      Row row = queue.remove();
      History way = Objects.requireNonNull(row.way);
      while (!row.unasked.isEmpty()) {
        if (!walk(first.node, way, row)) {
          return;
        }
      }
      for (int input = 0; input < calls.size(); input++) {
        ProgramState target = row.targets[input];
        if (target != null && row(target).way == null) {
          row(target).way = way.then(calls.get(input));
          guess(row, input, row(target));
          queue.add(row(target));
        }
      }
    }
  }

  /** Goes to a state, and on for as long as there is something to ask. False to give up. */
  private boolean walk(ProgramNode node, History way, Row row) {
    try (Players.Lease lease = players.idlest()) {
      Player player = lease.player;
      List<Integer> batch = batch(row);
      player.repeat(node, way.calls(), calls(batch));
      while (!batch.isEmpty()) {
        batch.forEach(input -> take(player, input));
        ProgramState at = player.state();
        if (at.route.length() > InputLimit.usualLength(at.node) || !goOn.test(rows.size())) {
          return false;
        }
        batch = batch(row(at));
        player.follow(List.of(), calls(batch));
      }
      return true;
    }
  }

  /** What to write next. Only the last input is expected to change the state. */
  private List<Integer> batch(Row row) {
    List<Integer> batch = new ArrayList<>();
    int last = -1;
    for (int input = row.unasked.nextSetBit(0);
        input >= 0;
        input = row.unasked.nextSetBit(input + 1)) {
      if (row.quiet.get(input)) {
        batch.add(input);
      } else if (last < 0) {
        last = input;
      }
    }
    if (last >= 0) {
      batch.add(last);
    }
    return batch;
  }

  private List<Call> calls(List<Integer> inputs) {
    return inputs.stream().map(calls::get).toList();
  }

  private void take(Player player, int input) {
    ProgramState from = player.state();
    Row row = row(from);
    if (row.unasked.get(input)) {
      replies.learn(player, new Query(from, calls.get(input)), NONE, lateStarts, true);
      note(from, row, input, player.state());
    } else {
      player.compare(calls.get(input));
    }
    if (!player.state().equals(from)) {
      guess(row, input, row(player.state()));
    }
  }

  /** What a state ignores, the next probably does too, along with a copy of what led there. */
  private void guess(Row before, int input, Row after) {
    after.quiet.or(before.quiet);
    if (input != start) {
      after.quiet.set(input);
    }
  }

  private void note(ProgramState from, Row row, int input, ProgramState to) {
    row.targets[input] = to;
    row.unasked.clear(input);
    // A start must come last, since the protocol allows it only in some states.
    row.quiet.set(input, input != start && to.equals(from));
  }

  private Row row(ProgramState state) {
    Row row = rows.get(state);
    if (row == null) {
      row = new Row();
      rows.put(state, row);
      for (int input = 0; input < calls.size(); input++) {
        Transition known = state.answers.get(calls.get(input));
        if (known != null) {
          note(state, row, input, known.to());
        } else if (input != start || state.mayStart(lateStarts)) {
          row.unasked.set(input);
        }
      }
    }
    return row;
  }
}
