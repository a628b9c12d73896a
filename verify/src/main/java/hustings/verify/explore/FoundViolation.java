package hustings.verify.explore;

import hustings.model.network.Event;
import hustings.model.network.Violation;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A violation in a state, or in an event from it.
 *
 * @param state its name in {@link Visited}
 * @param permutation gives the image of the state that has it; the identity for an event
 */
record FoundViolation(int state, int permutation, @Nullable Event event, Violation violation) {
  /** The better of two in one level: shortest first, in an order that no race can change. */
  static FoundViolation first(@Nullable FoundViolation known, FoundViolation found) {
    Comparator<FoundViolation> order =
        Comparator.comparing((FoundViolation finding) -> finding.event != null)
            .thenComparing(finding -> finding.violation.property())
            .thenComparing(finding -> finding.violation.detail());
    return known == null || order.compare(found, known) < 0 ? found : known;
  }
}
