package hustings.model;

import java.util.function.Predicate;

/**
 * A property that an algorithm declares for itself.
 *
 * @param <S> a node's state
 */
public record Requirement<S extends NodeState>(String name, When when, Predicate<Nodes<S>> test) {
  /** In which states the test must pass. */
  public enum When {
    ALWAYS,
    EVENTUALLY,
    SOMETIMES
  }

  /** True in every state. */
  public static <S extends NodeState> Requirement<S> always(String name, Predicate<Nodes<S>> test) {
    return new Requirement<>(name, When.ALWAYS, test);
  }

  /** True for good once the calm has settled. */
  public static <S extends NodeState> Requirement<S> eventually(
      String name, Predicate<Nodes<S>> test) {
    return new Requirement<>(name, When.EVENTUALLY, test);
  }

  /** True in some state. It shows that a check is not vacuous. */
  public static <S extends NodeState> Requirement<S> sometimes(
      String name, Predicate<Nodes<S>> test) {
    return new Requirement<>(name, When.SOMETIMES, test);
  }
}
