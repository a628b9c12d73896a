package hustings.verify.program;

import hustings.model.Fault;
import hustings.model.Node;
import hustings.model.network.BoundException;
import hustings.model.network.Budget;
import hustings.model.network.Configuration;

/**
 * Where to cut off a node whose state never repeats, because it gives none or keeps counting. No
 * engine can then find a loop, and an endless run shows only as a very long one.
 */
enum InputLimit {
  /** Several times what it takes to hear of every node on every port. */
  FAR,
  /** Enough to see the pattern, for the trace of a run that is known to pass {@link #FAR}. */
  NEAR;

  /**
   * Lets a node have one more input.
   *
   * @throws BoundException if it has had too many
   */
  void check(Configuration configuration, Node self, ProgramState state) {
    int inputs = state.route.length();
    Budget budget = configuration.conditions().budget();
    long upsets =
        Fault.COUNTED.stream().filter(kind -> kind != Fault.LOSS).mapToLong(budget::get).sum();
    long far = (64 + 4L * configuration.nodes() * self.ports()) * (1 + upsets);
    // The route to a merged state may be longer than the way that this run came.
    far *= state.hasState() ? 2 : 1;
    if (inputs >= (this == FAR ? far : 4L + 2L * self.ports())) {
      throw new BoundException(
          "keeps being given inputs: the run "
              + (this == FAR ? "has passed" : "is cut short here, but goes on past")
              + " the limit of "
              + far
              + " for one node. No loop can be shown, because "
              + (state.hasState() ? "its \"state\" never repeats" : "it gives no \"state\""));
    }
  }
}
