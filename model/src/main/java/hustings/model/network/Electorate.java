package hustings.model.network;

import hustings.model.Winner;
import hustings.model.topology.Forest;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The components of a world as its links stand, and who may lead each. */
public final class Electorate {
  private static final int NOBODY = -1;

  private final World world;
  private final Configuration configuration;
  private final Forest components;
  private final int[] promised;
  private final boolean[] engaged;

  public Electorate(World world) {
    this.world = world;
    configuration = world.configuration();
    components = new Forest(configuration.topology(), world::connects);
    promised = new int[configuration.nodes()];
    Arrays.fill(promised, NOBODY);
    engaged = new boolean[promised.length];
    for (int node = 0; node < promised.length; node++) {
      engaged[component(node)] |= world.actor(node).engaged();
      consider(node);
    }
  }

  /** The lowest node of a node's component. A node that is not live is a component by itself. */
  public int component(int node) {
    return components.root(node);
  }

  /** Whether some node of a node's component had taken part in an election when this was made. */
  public boolean isEngaged(int node) {
    return engaged[component(node)];
  }

  /**
   * By component: whether it has lost a leader that it elected for good, to a fault or a change.
   */
  boolean[] lostLeader() {
    boolean[] lost = new boolean[promised.length];
    for (long leader : world.globals().elected()) {
      Forest atFirst = new Forest(configuration.topology(), configuration::isUpAtFirst);
      int holder = configuration.nodeWithId(leader);
      for (int node = 0; node < lost.length && holder >= 0; node++) {
        lost[component(node)] |=
            atFirst.root(node) == atFirst.root(holder) && component(node) != component(holder);
      }
    }
    return lost;
  }

  /** Takes account of a node that may have just become eligible. */
  void consider(int node) {
    Winner winner = configuration.spec().winner();
    if (!isEligible(node) || (winner == Winner.MAX_STARTER && !world.actor(node).stood())) {
      return;
    }
    int best = promised[component(node)];
    if (best == NOBODY
        || (configuration.id(node) < configuration.id(best)) == (winner == Winner.MIN)) {
      promised[component(node)] = node;
    }
  }

  private boolean isEligible(int node) {
    return world.actor(node).isLive() && !configuration.isFailed(node);
  }

  /** Why a node may not hold a leader, as a clause that follows the leader's id; null if it may. */
  public @Nullable String objection(int node, long leader) {
    if (world.globals().elected().contains(leader)) {
      return null;
    }
    int holder = configuration.nodeWithId(leader);
    if (holder < 0) {
      return "which is no node's id";
    } else if (!isEligible(holder)) {
      return world.actor(holder).life() == Actor.Life.ABSENT
          ? "which has left"
          : "which has failed";
    } else if (component(holder) != component(node)) {
      return "which it cannot reach";
    }
    Winner winner = configuration.spec().winner();
    int best = promised[component(node)];
    if (winner == Winner.ANY || best == holder) {
      return null;
    }
    return best == NOBODY
        ? "which never started"
        : "but " + winner.phrase() + " is " + configuration.id(best);
  }
}
