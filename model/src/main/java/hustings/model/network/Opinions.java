package hustings.model.network;

import hustings.model.NodeState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Whom the nodes of a world take for leader, and what may be wrong with that. A leader that a node
 * has held from the outset is judged only in a settled state, once an election has touched its
 * component.
 */
final class Opinions {
  private static final int NOBODY = -1;

  final World world;
  final boolean settled;
  private final Configuration configuration;
  private final Electorate voters;
  private final @Nullable PrintedLeaders printed;

  /** For each component, the first node that holds a leader. */
  private final int[] witness;

  Opinions(World world, boolean settled) {
    this.world = world;
    this.settled = settled;
    configuration = world.configuration();
    voters = new Electorate(world);
    printed =
        configuration.algorithm() instanceof PrintedLeaders own && own.leaderPattern() != null
            ? own
            : null;
    witness = new int[configuration.nodes()];
    Arrays.fill(witness, NOBODY);
    for (int node = witness.length - 1; node >= 0; node--) {
      if (isJudged(node)) {
        witness[voters.component(node)] = node;
      }
    }
  }

  /**
   * Takes account of one node's step, in constant time. It says whether the node's component, if it
   * was right before, still agrees on a valid leader or has none.
   */
  boolean isStillRight(int node) {
    if (world.actor(node).stood()) {
      voters.consider(node);
    }
    int component = voters.component(node);
    if (witness[component] == NOBODY && isJudged(node)) {
      witness[component] = node;
    }
    int holder = witness[component];
    return holder == NOBODY
        || ((!isJudged(node) || leader(node).equals(leader(holder))) && objection(holder) == null);
  }

  @Nullable Violation agreement() {
    for (int node = 0; node < witness.length; node++) {
      int first = witness[voters.component(node)];
      if (isJudged(node) && !leader(first).equals(leader(node))) {
        return new Violation(
            Property.AGREEMENT,
            "two leaders: " + holds(first) + ", and " + holds(node),
            List.of(first, node));
      }
    }
    return null;
  }

  @Nullable Violation validity() {
    if (printed != null) {
      return ending(printed, true);
    }
    for (int node = 0; node < witness.length; node++) {
      String objection = objection(node);
      if (objection != null) {
        return new Violation(Property.VALIDITY, holds(node) + ", " + objection, List.of(node));
      }
    }
    return null;
  }

  private @Nullable String objection(int node) {
    return isJudged(node) && printed == null
        ? voters.objection(node, leader(node).getAsLong())
        : null;
  }

  static @Nullable String stability(Actor before, NodeState next) {
    OptionalLong held = before.state().leader();
    if (held.isEmpty() || before.inherited() || held.equals(next.leader())) {
      return null;
    }
    return next.leader().isEmpty()
        ? "forgot its leader, " + held.getAsLong()
        : "changed its leader from " + held.getAsLong() + " to " + next.leader().getAsLong();
  }

  /** What an algorithm's own rules find in a quiet network: either of validity, or of all else. */
  private @Nullable Violation ending(PrintedLeaders rules, boolean validity) {
    if (!Rules.isQuiescent(world)) {
      return null;
    }
    List<NodeState> states = new ArrayList<>();
    for (int node = 0; node < witness.length; node++) {
      states.add(world.actor(node).state());
    }
    Violation wrong = rules.ending(states);
    return wrong != null && wrong.property().equals(Property.VALIDITY) == validity ? wrong : null;
  }

  @Nullable Violation completion() {
    if (printed != null && Rules.isQuiescent(world)) {
      return ending(printed, false);
    }
    IntPredicate mustKnow = mustKnow();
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
    String ending =
        Rules.isQuiescent(world) ? "the network has gone quiet" : "the opinions have settled";
    if (witness[voters.component(first)] == NOBODY && undecided > 1) {
      return new Violation(
          Property.COMPLETION,
          ending + " with nobody elected: " + undecided + " nodes are undecided",
          List.of());
    }
    String detail =
        ending
            + ", but "
            + configuration.describe(first)
            + (leader(first).isEmpty() ? " knows no leader" : " is still a candidate")
            + (undecided > 1 ? "; " + undecided + " nodes are undecided in all" : "");
    return new Violation(Property.COMPLETION, detail, List.of(first));
  }

  /** The nodes that must have decided. Without announcements that is the winner, or all if none. */
  private IntPredicate mustKnow() {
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

  private boolean isJudged(int node) {
    return leader(node).isPresent()
        && (settled ? voters.isEngaged(node) : !world.actor(node).inherited());
  }

  private OptionalLong leader(int node) {
    return world.actor(node).state().leader();
  }

  private String holds(int node) {
    return configuration.describe(node) + " holds leader " + leader(node).getAsLong();
  }
}
