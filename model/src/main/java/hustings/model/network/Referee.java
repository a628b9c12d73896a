package hustings.model.network;

import hustings.model.NodeState;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Judges a world against agreement, validity and completion. Stability is judged by {@link
 * Actor#react}, and termination by the engines, since it is about whole executions.
 *
 * <p>A leader that a node has held from the outset is judged only in a quiet state, once an
 * election has touched its component.
 */
public final class Referee {
  private static final int NOBODY = -1;

  private final World world;
  private final Configuration configuration;

  /** For each component, some node that holds a leader. */
  private final int[] witness;

  /** Null while it is out of date. */
  private @Nullable Electorate electorate;

  private boolean quiescent;

  public Referee(World world) {
    this.world = world;
    configuration = world.configuration();
    witness = new int[configuration.nodes()];
  }

  /** Judges the whole state as it stands. */
  public @Nullable Violation review() {
    quiescent = Rules.isQuiescent(world);
    if (configuration.spec().eventual() && !quiescent) {
      return null;
    }
    Electorate voters = new Electorate(world);
    electorate = voters;
    Arrays.fill(witness, NOBODY);
    Violation found = null;
    for (int node = 0; node < witness.length && found == null; node++) {
      found =
          world.actor(node).state() instanceof Handlers.Failed failed
              ? new Violation(
                  failed.property(),
                  configuration.describe(node) + " " + failed.what(),
                  List.of(node))
              : agreement(voters, node);
    }
    for (int node = 0; node < witness.length && found == null; node++) {
      found = validity(voters, node);
    }
    return found == null && quiescent ? completion(voters) : found;
  }

  /**
   * Judges the event that was just applied and the state that it led to. Call it after every event:
   * it looks only at what changed, unless the network has changed or gone quiet.
   */
  public @Nullable Violation after(Outcome outcome) {
    Reaction reaction = outcome.reaction();
    if (reaction != null && reaction.violation() != null) {
      return reaction.violation();
    }
    Electorate voters = electorate;
    // After a quiet state, a witness may hold a leader that is no longer judged.
    if (voters == null
        || quiescent
        || configuration.spec().eventual()
        || outcome.event().isStructural()
        || Rules.isQuiescent(world)) {
      return review();
    }
    if (reaction == null) {
      return null;
    }
    int node = reaction.after().node();
    if (reaction.after().stood()) {
      voters.consider(node);
    }
    Violation found = agreement(voters, node);
    int holder = witness[voters.component(node)];
    return found != null || holder == NOBODY ? found : validity(voters, holder);
  }

  /** Whether the world is quiescent after an election that some live node took part in. */
  public static boolean hasElected(World world) {
    for (int node = 0; node < world.configuration().nodes(); node++) {
      if (world.actor(node).engaged()) {
        return Rules.isQuiescent(world);
      }
    }
    return false;
  }

  private @Nullable Violation agreement(Electorate voters, int node) {
    OptionalLong leader = leader(node);
    if (!isJudged(voters, node)) {
      return null;
    }
    int other = witness[voters.component(node)];
    if (other == NOBODY) {
      witness[voters.component(node)] = node;
    } else if (!leader(other).equals(leader)) {
      int first = Math.min(node, other);
      int second = Math.max(node, other);
      return new Violation(
          Property.AGREEMENT,
          "two leaders: " + holds(first) + ", and " + holds(second),
          List.of(first, second));
    }
    return null;
  }

  private @Nullable Violation validity(Electorate voters, int node) {
    String objection =
        isJudged(voters, node) ? voters.objection(node, leader(node).getAsLong()) : null;
    return objection == null
        ? null
        : new Violation(Property.VALIDITY, holds(node) + ", " + objection, List.of(node));
  }

  private @Nullable Violation completion(Electorate voters) {
    IntPredicate mustKnow = mustKnow(voters);
    int first = NOBODY;
    int undecided = 0;
    for (int node = witness.length - 1; node >= 0; node--) {
      NodeState state = world.actor(node).state();
      if (mustKnow.test(node) && (state.leader().isEmpty() || state.candidate())) {
        first = node;
        undecided++;
      }
    }
    if (first == NOBODY) {
      return null;
    }
    if (witness[voters.component(first)] == NOBODY && undecided > 1) {
      return new Violation(
          Property.COMPLETION,
          "the network has gone quiet with nobody elected: " + undecided + " nodes are undecided",
          List.of());
    }
    String detail =
        "the network has gone quiet, but "
            + configuration.describe(first)
            + (leader(first).isEmpty() ? " knows no leader" : " is still a candidate")
            + (undecided > 1 ? "; " + undecided + " nodes are undecided in all" : "");
    return new Violation(Property.COMPLETION, detail, List.of(first));
  }

  /** The nodes that must have decided. Without announcements that is the winner, or all if none. */
  private IntPredicate mustKnow(Electorate voters) {
    if (configuration.spec().announces()) {
      return voters::isEngaged;
    }
    boolean[] lostLeader = voters.lostLeader();
    return node -> {
      int holder = witness[voters.component(node)];
      return holder == NOBODY
          ? voters.isEngaged(node) && !lostLeader[voters.component(node)]
          : leader(holder).getAsLong() == configuration.id(node);
    };
  }

  private boolean isJudged(Electorate voters, int node) {
    return leader(node).isPresent()
        && (quiescent ? voters.isEngaged(node) : !world.actor(node).inherited());
  }

  private OptionalLong leader(int node) {
    return world.actor(node).state().leader();
  }

  private String holds(int node) {
    return configuration.describe(node) + " holds leader " + leader(node).getAsLong();
  }
}
