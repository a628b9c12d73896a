package hustings.model.network;

import hustings.model.InvalidInputException;
import hustings.model.NodeState;
import hustings.model.Spec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a check can find broken. It says when it is judged and what it reads, so that an
 * engine can tell which of its shortcuts keep it. The election's properties apply to each
 * component.
 */
public final class Property implements Comparable<Property> {
  /** When a property is judged. */
  public enum Kind {
    /** In every state. */
    ALWAYS,
    /** On every handler call. */
    ON_STEP,
    /** Once the network has settled. */
    ONCE_SETTLED,
    /** In some state of some execution. */
    SOMETIMES,
    /** On a whole execution. */
    ON_RUN
  }

  /** What can change the answer, beside the nodes and links that there are. */
  public enum Reads {
    /** Whom the nodes take for leader. It holds wherever they all take the promised one. */
    LEADERS,
    /** Who has led each term. It holds while no term has had two leaders. */
    TERMS,
    /** Anything in the nodes' states. */
    STATES,
    /** The events, and what handlers do in them. */
    EVENTS
  }

  interface StateCheck {
    @Nullable Violation on(Opinions opinions);
  }

  interface StepCheck {
    /** What the node did wrong, continuing a sentence that begins with its name. */
    @Nullable String on(Actor before, NodeState next);
  }

  private static final List<Property> BUILT_IN = new ArrayList<>();

  /** No two nodes hold different leaders. */
  public static final Property AGREEMENT =
      ofStates("agreement", Kind.ALWAYS, Reads.LEADERS, Opinions::agreement);

  /** The leader is a live node, and the one that the algorithm promises. */
  public static final Property VALIDITY =
      ofStates("validity", Kind.ALWAYS, Reads.LEADERS, Opinions::validity);

  /** No two nodes ever lead in one term, over the whole history and across partitions. */
  public static final Property ONE_PER_TERM =
      ofStates("one-per-term", Kind.ALWAYS, Reads.TERMS, Quorum::onePerTerm);

  /** No two nodes lead at one instant. */
  public static final Property EXCLUSIVE =
      ofStates("exclusive", Kind.ALWAYS, Reads.STATES, Quorum::exclusive);

  /**
   * If some node that may stand has working links both ways with a majority of the voters, one such
   * node leads, and such a majority follows it.
   */
  public static final Property QUORUM =
      ofStates("quorum", Kind.ONCE_SETTLED, Reads.STATES, Quorum::quorum);

  /** A node never changes or forgets its leader. */
  public static final Property STABILITY =
      builtIn(new Property("stability", Kind.ON_STEP, Reads.LEADERS, null, Opinions::stability));

  /**
   * If some node started, all know the leader and none is a candidate. If the algorithm does not
   * announce the leader, this is asked only of the winner.
   */
  public static final Property COMPLETION =
      ofStates("completion", Kind.ONCE_SETTLED, Reads.STATES, Opinions::completion);

  /** Under every fair schedule, with probability 1, the nodes' opinions stop changing. */
  public static final Property SETTLING = ofEvents("settling", Kind.ON_RUN);

  /** With probability 1, no fair execution goes on for ever without time passing. */
  public static final Property TERMINATION = ofEvents("termination", Kind.ON_RUN);

  /**
   * An outside program gives each input one proper reply, or else is {@code broken}. Of two equally
   * short traces a search reports the earlier property, and this one must come before a cut-off.
   */
  public static final Property PROTOCOL = ofEvents("protocol", Kind.ON_STEP);

  /** An execution sends no more messages than the algorithm declares. */
  public static final Property BOUND = ofEvents("bound", Kind.ON_RUN);

  /** No handler throws, uses knowledge that it did not declare, or sends where it may not. */
  public static final Property EXCEPTION = ofEvents("exception", Kind.ON_STEP);

  /** A handler always gives the same answer to the same input. */
  public static final Property DETERMINISM = ofEvents("determinism", Kind.ON_STEP);

  /** An implementation does what the reference does. */
  public static final Property CONFORMANCE = ofEvents("conformance", Kind.ON_STEP);

  private final String label;
  private final Kind kind;
  private final Reads reads;
  final @Nullable StateCheck stateCheck;
  final @Nullable StepCheck stepCheck;

  Property(
      String label,
      Kind kind,
      Reads reads,
      @Nullable StateCheck stateCheck,
      @Nullable StepCheck stepCheck) {
    this.label = label;
    this.kind = kind;
    this.reads = reads;
    this.stateCheck = stateCheck;
    this.stepCheck = stepCheck;
  }

  private static Property ofStates(String label, Kind kind, Reads reads, StateCheck check) {
    return builtIn(new Property(label, kind, reads, check, null));
  }

  private static Property ofEvents(String label, Kind kind) {
    return builtIn(new Property(label, kind, Reads.EVENTS, null, null));
  }

  private static Property builtIn(Property property) {
    BUILT_IN.add(property);
    return property;
  }

  /** A built-in property by its label, in either case. */
  public static Property named(String label) {
    Property property = builtInOrNull(label);
    if (property == null) {
      throw new InvalidInputException("there is no property '" + label + "'");
    }
    return property;
  }

  static @Nullable Property builtInOrNull(String label) {
    for (Property property : BUILT_IN) {
      if (property.label.equalsIgnoreCase(label.replace('_', '-'))) {
        return property;
      }
    }
    return null;
  }

  /** Whether an algorithm declared it. */
  public boolean isDeclared() {
    return !BUILT_IN.contains(this);
  }

  /** The name that users see. */
  public String label() {
    return label;
  }

  /** When it is judged. Eventual leadership puts off all that is asked of the leaders. */
  public Kind kind(Spec spec) {
    return kind == Kind.ALWAYS && reads == Reads.LEADERS && spec.eventual()
        ? Kind.ONCE_SETTLED
        : kind;
  }

  public Reads reads() {
    return reads;
  }

  /** In the order above, and then by label. */
  @Override
  public int compareTo(Property other) {
    int order = Integer.compareUnsigned(BUILT_IN.indexOf(this), BUILT_IN.indexOf(other));
    return order != 0 ? order : label.compareTo(other.label);
  }

  @Override
  public String toString() {
    return label;
  }
}
