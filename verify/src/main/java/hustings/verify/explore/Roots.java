package hustings.verify.explore;

import hustings.model.network.Event;
import hustings.model.network.World;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The states that a search begins from.
 *
 * @param wayTo the events from the initial state to one of them, or to an image that it stands for
 * @param representatives null unless each stands for its images
 */
record Roots(
    List<World> worlds,
    Function<World, List<Event>> wayTo,
    @Nullable Representatives representatives) {
  static Roots of(World initial) {
    return new Roots(List.of(initial), root -> List.of(), null);
  }

  Roots under(Representatives kept) {
    return new Roots(worlds, wayTo, kept);
  }

  /** The same, for a search that tells one node from the others. */
  Roots keeping(int node) {
    Representatives all = representatives;
    return all == null ? this : under(all.keeping(each -> all.group.node(each, node) == node));
  }
}
