package hustings.model.network;

import hustings.model.Algorithm;
import hustings.model.HaltException;
import hustings.model.InvalidInputException;
import hustings.model.NodeState;
import hustings.model.Requirement;
import hustings.model.Spec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The properties that a configuration is held to. */
public final class JudgedProperties {
  private final Spec spec;
  private final boolean whole;
  private final List<Property> all = new ArrayList<>();

  /** Of those that apply, the named ones; or all if none is named. */
  JudgedProperties(Algorithm<NodeState, Object> algorithm, Spec spec, List<String> names) {
    this.spec = spec;
    all.addAll(
        switch (spec.leadership()) {
          case FINAL -> List.of(Property.STABILITY);
          case EVENTUAL -> List.of();
          case PER_TERM -> List.of(Property.ONE_PER_TERM);
          case EXCLUSIVE -> List.of(Property.EXCLUSIVE);
        });
    all.addAll(
        spec.quorum() ? all.size() : 0,
        spec.quorum()
            ? List.of(Property.QUORUM)
            : List.of(Property.AGREEMENT, Property.VALIDITY, Property.COMPLETION));
    all.addAll(List.of(Property.SETTLING, Property.TERMINATION, Property.BOUND));
    for (Requirement<NodeState> requirement : declaredBy(algorithm)) {
      if (Property.builtInOrNull(requirement.name()) != null || find(requirement.name()) != null) {
        throw new InvalidInputException(
            spec.name()
                + " declares a property '"
                + requirement.name()
                + "', and that name is taken");
      }
      all.add(new DeclaredCheck(requirement).property);
    }
    for (String name : names) {
      if (find(name) == null) {
        throw new InvalidInputException(
            spec.name() + " has no property '" + name + "'; choose from " + all);
      }
    }
    whole = names.isEmpty() || new HashSet<>(names).size() == all.size();
    all.removeIf(property -> !whole && !names.contains(property.label()));
  }

  /** All that apply to an algorithm. */
  @SuppressWarnings("unchecked") // A property only ever meets its own algorithm's states.
  public static JudgedProperties of(Algorithm<?, ?> algorithm) {
    return new JudgedProperties(
        (Algorithm<NodeState, Object>) algorithm, algorithm.spec(), List.of());
  }

  private List<Requirement<NodeState>> declaredBy(Algorithm<NodeState, Object> algorithm) {
    try {
      return List.copyOf(algorithm.properties());
    } catch (HaltException e) {
      throw e;
    } catch (Throwable e) {
      throw new InvalidInputException(
          "properties() of " + spec.name() + " threw " + Handlers.describe(e), e);
    }
  }

  public List<Property> all() {
    return Collections.unmodifiableList(all);
  }

  public boolean judges(Property property) {
    return all.contains(property);
  }

  /** The judged property of that label, if there is one. */
  public @Nullable Property find(String label) {
    for (Property property : all) {
      if (property.label().equals(label)) {
        return property;
      }
    }
    return null;
  }

  /** Whether none that applies has been left out. */
  public boolean isWhole() {
    return whole;
  }

  public boolean anyDeclared() {
    return !all.isEmpty() && all.get(all.size() - 1).isDeclared();
  }

  /** Whether anything is asked of the calm. */
  public boolean anyLiveness() {
    boolean any = judges(Property.SETTLING) || judges(Property.TERMINATION);
    for (Property property : all) {
      any |= property.kind(spec) == Property.Kind.ONCE_SETTLED;
    }
    return any;
  }

  /** Whether a majority must come to follow one leader within a bound on terms. */
  public boolean judgesTerms() {
    return spec.hasTerms() && (judges(Property.SETTLING) || judges(Property.QUORUM));
  }

  Property ofUnsettledTerms() {
    return judges(Property.SETTLING) ? Property.SETTLING : Property.QUORUM;
  }

  /** Those of a kind that the algorithm declares. */
  public List<Property> declared(Property.Kind kind) {
    List<Property> found = new ArrayList<>(0);
    for (int index = all.size() - 1; index >= 0 && all.get(index).isDeclared(); index--) {
      if (all.get(index).kind(spec) == kind) {
        found.add(0, all.get(index));
      }
    }
    return found;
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
      Property.Kind kind = property.kind(spec);
      if (property.stateCheck != null
          && (kind == Property.Kind.ALWAYS
              || (opinions.settled && kind == Property.Kind.ONCE_SETTLED))) {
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
