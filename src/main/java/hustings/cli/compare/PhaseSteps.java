package hustings.cli.compare;

import hustings.model.network.Input;
import hustings.model.network.Outcome;
import hustings.model.network.Reaction;
import hustings.model.network.World;
import hustings.verify.json.Wire;
import hustings.verify.simulate.Observer;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Measures the steps of each phase of an election, where phases overlap in time: a phase lasts as
 * long as the longest chain of its messages that ends by changing a node's state.
 */
final class PhaseSteps implements Observer {
  private final Set<String> heldKinds;
  private final IdentityHashMap<Input, Integer> hopsSoFar = new IdentityHashMap<>();
  private final Map<List<Object>, Integer> heldAtNode = new HashMap<>();
  private final Map<String, Integer> longest = new HashMap<>();

  /**
   * Begins to measure.
   *
   * @param heldKinds kinds whose chain goes on even if a node waits before passing one on
   */
  PhaseSteps(Set<String> heldKinds) {
    this.heldKinds = heldKinds;
  }

  int longest(String kind) {
    return longest.getOrDefault(kind, 0);
  }

  @Override
  public void saw(Outcome outcome, long step, World world) {
    Reaction reaction = outcome.reaction();
    if (reaction == null) {
      return;
    }
    int node = reaction.after().node();
    String received = kind(reaction.input());
    Integer known = hopsSoFar.remove(reaction.input());
    int hops = known == null ? 0 : known;
    if (reaction.changesState()) {
      longest.merge(received, hops, Math::max);
    }
    if (heldKinds.contains(received)) {
      heldAtNode.merge(List.of(node, received), hops, Math::max);
    }
    for (Outcome.Posted posted : outcome.posted()) {
      String sent = kind(posted.item());
      int before = heldAtNode.getOrDefault(List.of(node, sent), sent.equals(received) ? hops : 0);
      hopsSoFar.put(posted.item(), before + 1);
    }
  }

  private static String kind(Input input) {
    return input instanceof Input.Receive receive ? Wire.kind(receive.message()) : "";
  }
}
