package hustings.verify.prove;

import hustings.model.network.Actor;
import hustings.model.network.Input;
import hustings.verify.ids.AbstractNode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers an abstract node's steps, which a proof asks for again and again. One thread at a time.
 */
final class StepTable extends LocalSteps {
  final AbstractNode node;
  private final Numbering<Input> inputs = new Numbering<>();
  private final Numbering<Actor> states = new Numbering<>();
  private final Numbering<List<Successor>> answers = new Numbering<>();

  /** By state and input: one more than the answer's number, or 0. */
  private final Map<Actor, int[]> rows = new HashMap<>();

  private @Nullable Actor last;
  private int[] row = {};

  StepTable(AbstractNode node) {
    super(node);
    this.node = node;
  }

  @Override
  Function<Actor, List<Successor>> on(Input input) {
    int column = inputs.number(input);
    return actor -> answer(actor, column);
  }

  @SuppressWarnings("ReferenceEquality") // A search gives one state all its inputs in a row.
  private List<Successor> answer(Actor actor, int column) {
    if (actor != last) {
      last = actor;
      row = rows.computeIfAbsent(actor, unused -> new int[inputs.size()]);
    }
    if (row.length <= column) {
      row = Arrays.copyOf(row, inputs.size());
      rows.put(actor, row);
    }
    if (row[column] == 0) {
      row[column] =
          1 + answers.number(of(actor, inputs.get(column)).stream().map(this::shared).toList());
    }
    return answers.get(row[column] - 1);
  }

  /** One object for each state, so that comparing two is quick. */
  private Successor shared(Successor step) {
    Actor change = step.change();
    return change == null ? step : new Successor(states.get(states.number(change)), step.sends());
  }
}
