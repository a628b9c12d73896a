package hustings.verify.prove;

import hustings.model.network.Actor;
import hustings.model.network.Input;
import hustings.verify.ids.AbstractNode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

  StepTable(AbstractNode node) {
    super(node);
    this.node = node;
  }

  @Override
  List<Successor> of(Actor actor, Input input) {
    int column = inputs.number(input);
    int[] row = rows.get(actor);
    if (row == null || row.length <= column) {
      row = Arrays.copyOf(row == null ? new int[0] : row, 2 * inputs.size());
      rows.put(actor, row);
    }
    if (row[column] == 0) {
      row[column] = 1 + answers.number(super.of(actor, input).stream().map(this::shared).toList());
    }
    return answers.get(row[column] - 1);
  }

  /** One object for each state, so that comparing two is quick. */
  private Successor shared(Successor step) {
    Actor change = step.change();
    return change == null ? step : new Successor(states.get(states.number(change)), step.sends());
  }
}
