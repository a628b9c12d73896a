package hustings.model.network;

import hustings.model.InvalidInputException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Judges the states of one world by its configuration's properties. */
public final class Referee {
  private final World world;
  private final JudgedProperties properties;

  /** Of the last review, if they may be brought up to date step by step. */
  private @Nullable Opinions opinions;

  public Referee(World world) {
    this.world = world;
    properties = world.configuration().properties();
  }

  /** Judges the whole state as it stands. */
  public @Nullable Violation review() {
    return review(Rules.isQuiescent(world));
  }

  /** Judges the opinions as the last that the nodes will have. */
  public @Nullable Violation settled() {
    return review(true);
  }

  /** The first of the algorithm's own {@code eventually} properties that is false here. */
  public @Nullable Violation eventually() {
    for (Property property : properties.declared(Property.Kind.ONCE_SETTLED)) {
      Violation violation = test(property);
      if (violation != null) {
        return violation;
      }
    }
    return null;
  }

  /**
   * Whether a {@code sometimes} property is true here.
   *
   * @throws InvalidInputException if it throws, since no execution is then to blame
   */
  public boolean witnesses(Property property) {
    Violation violation = test(property);
    if (violation != null && violation.property() == Property.EXCEPTION) {
      throw new InvalidInputException(violation.detail());
    }
    return violation == null;
  }

  private @Nullable Violation test(Property property) {
    return Objects.requireNonNull(property.stateCheck).on(new Opinions(world, true));
  }

  private @Nullable Violation review(boolean settled) {
    opinions = null;
    if (!settled && !properties.anyAlways() && world.globals().secondLeader() < 0) {
      return null;
    }
    for (int node = 0; node < world.configuration().nodes(); node++) {
      if (world.actor(node).state() instanceof Handlers.Failed failed) {
        return world.actor(node).violation(failed.property(), failed.what());
      }
    }
    Opinions now = new Opinions(world, settled);
    // In a settled state, leaders are judged that will no longer be after it.
    opinions =
        settled
                || world.configuration().spec().quorum()
                || !properties.isWhole()
                || properties.anyAlways(Property.Reads.STATES)
            ? null
            : now;
    return properties.ofState(now);
  }

  /**
   * Judges the event that was just applied and the state that it led to. Call it after every event:
   * where the properties allow, it looks only at what changed.
   */
  public @Nullable Violation after(Outcome outcome) {
    Reaction reaction = outcome.reaction();
    if (reaction != null && reaction.violation() != null) {
      return reaction.violation();
    }
    if (outcome.event() instanceof Event.PassBound) {
      return Storm.unsettled(world);
    }
    // Where opinions are kept, a node that changes its leader has broken stability.
    boolean unchanged =
        opinions != null
            && !outcome.event().isStructural()
            && !Rules.isQuiescent(world)
            && (reaction == null || opinions.isStillRight(reaction.after().node()));
    return unchanged ? null : review();
  }

  /** Whether the world is quiescent after an election that some live node took part in. */
  public static boolean hasElected(World world) {
    return isEngaged(world) && Rules.isQuiescent(world);
  }

  /** Whether some live node has taken part in an election. */
  public static boolean isEngaged(World world) {
    for (int node = 0; node < world.configuration().nodes(); node++) {
      if (world.actor(node).engaged()) {
        return true;
      }
    }
    return false;
  }
}
