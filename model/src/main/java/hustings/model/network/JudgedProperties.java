package hustings.model.network;

import hustings.model.NodeState;
import hustings.model.Spec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The properties of states and steps that a configuration is held to. */
public final class JudgedProperties {
  private final Spec spec;
  private final List<Property> all = new ArrayList<>();

  JudgedProperties(Spec spec) {
    this.spec = spec;
    all.addAll(List.of(Property.AGREEMENT, Property.VALIDITY, Property.COMPLETION));
    if (!spec.eventual()) {
      all.add(Property.STABILITY);
    }
  }

  /** Whether something must hold in every state. */
  public boolean anyAlways() {
    return anyAlways(Property.Reads.LEADERS) || anyAlways(Property.Reads.STATES);
  }

  /** Whether something that reads so much must hold in every state. */
  public boolean anyAlways(Property.Reads reads) {
    for (int index = 0; index < all.size(); index++) {
      if (all.get(index).kind(spec) == Property.Kind.ALWAYS && all.get(index).reads() == reads) {
        return true;
      }
    }
    return false;
  }

  /** The first that a state breaks. */
  @Nullable Violation ofState(Opinions opinions) {
    for (Property property : all) {
      if (property.stateCheck != null
          && (opinions.settled || property.kind(spec) == Property.Kind.ALWAYS)) {
        Violation violation = property.stateCheck.on(opinions);
        if (violation != null) {
          return violation;
        }
      }
    }
    return null;
  }

  /** The first that a handler's call breaks. */
  @Nullable Violation ofStep(Actor before, NodeState next) {
    for (int index = 0; index < all.size(); index++) {
      Property.StepCheck check = all.get(index).stepCheck;
      String wrong = check == null ? null : check.on(before, next);
      if (wrong != null) {
        return before.violation(all.get(index), wrong);
      }
    }
    return null;
  }
}
