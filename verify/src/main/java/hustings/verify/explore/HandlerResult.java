package hustings.verify.explore;

import hustings.model.network.Violation;
import org.jspecify.annotations.Nullable;

/** A handler's answer, in numbers. */
final class HandlerResult {
  final ActorCell next;

  /** For each message sent, the end that it travels to. Messages to one end are adjacent. */
  final int[] ends;

  /** For each message sent, its number among the inputs of the node that it travels to. */
  final int[] inputs;

  final @Nullable Violation violation;

  HandlerResult(ActorCell next, int[] ends, int[] inputs, @Nullable Violation violation) {
    this.next = next;
    this.ends = ends;
    this.inputs = inputs;
    this.violation = violation;
  }
}
