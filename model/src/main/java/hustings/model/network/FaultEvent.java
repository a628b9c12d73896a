package hustings.model.network;

import hustings.model.Fault;
import java.util.List;

/**
 * An event that spends one fault of the budget. Each type says when it can happen and what it does.
 */
public sealed interface FaultEvent extends Event
    permits Lose, Duplicate, Crash, Recover, Leave, Join, LinkDown, LinkUp, Cut, Heal {
  /** The budget that it spends. */
  Fault kind();

  /** Whether it only undoes a fault of its kind, and so spends nothing. */
  default boolean isFree() {
    return false;
  }

  /** Whether it can happen, budget apart. It may name nodes, ports or links that do not exist. */
  boolean isEnabled(World world);

  /** Why it may not be enabled, for a user who asked for it. */
  String obstacle();

  void apply(FaultEffects effects);

  @Override
  default boolean isStructural() {
    return kind().isStructural();
  }

  /** The faults of a kind that are worth asking about at a node. */
  static List<? extends FaultEvent> atNode(Fault kind, World world, int node) {
    return switch (kind) {
      case LOSS -> Lose.candidates(world, node);
      case DUPLICATE -> Duplicate.candidates(world, node);
      case CRASH -> List.of(new Crash(node));
      case RECOVERY -> List.of(new Recover(node));
      case CHANGE ->
          world.actor(node).isLive() ? List.of(new Leave(node)) : Join.candidates(world, node);
      case CUT -> Cut.candidates(world, node);
      case REORDERING, PRIOR_DAMAGE -> List.of();
    };
  }

  /** The one change that a link can have. */
  static FaultEvent atLink(World world, int link) {
    return world.isUp(link) ? new LinkDown(link) : new LinkUp(link);
  }
}
