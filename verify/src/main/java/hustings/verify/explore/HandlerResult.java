package hustings.verify.explore;

import hustings.model.network.Globals;
import hustings.model.network.Reaction;
import hustings.model.network.Storm;
import hustings.model.network.Violation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A handler's answer, in numbers. */
final class HandlerResult {
  final ActorCell next;

  /** For each message sent, the end that it travels to. Messages to one end are adjacent. */
  final int[] ends;

  /** For each message sent, its number among the inputs of the node that it travels to. */
  final int[] inputs;

  final @Nullable Violation violation;

  /** The coins and draws that give it. */
  final List<Long> choices;

  final Globals.@Nullable Lead lead;

  /** Whether the storm may not take it. */
  final boolean raisesTermTooFar;

  /** The answer for their next outcome. */
  final @Nullable HandlerResult other;

  /** The symmetry under which the first outcome's images are known to answer alike. */
  volatile @Nullable Symmetry checkedBy;

  HandlerResult(
      ActorCell next, int[] ends, int[] inputs, Reaction reaction, @Nullable HandlerResult other) {
    this.next = next;
    this.ends = ends;
    this.inputs = inputs;
    violation = reaction.violation();
    choices = reaction.choices().values();
    lead = reaction.newLead();
    raisesTermTooFar = Storm.raisesTermTooFar(reaction);
    this.other = other;
  }
}
