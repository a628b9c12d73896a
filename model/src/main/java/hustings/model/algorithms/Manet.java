package hustings.model.algorithms;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.topology.Topology;
import java.util.OptionalLong;

/**
 * The ad hoc election that Saraswat describes, repaired so that it needs neither rounds nor the
 * diameter. {@link ManetPublished} is our reading of the original.
 *
 * <p>Nodes flood the largest id that they know. A node that loses a link may have lost its leader,
 * so it opens a new epoch, which overrides every older one and in which all nodes stand again.
 */
public final class Manet implements Algorithm<Manet.State, Manet.Best> {
  public record State(boolean awake, int epoch, long best) implements NodeState {
    @Override
    public OptionalLong leader() {
      return awake ? OptionalLong.of(best) : OptionalLong.empty();
    }
  }

  public record Best(int epoch, long id) {}

  @Override
  public Spec spec() {
    return Spec.of("manet", Networks.ANY)
        .summary("Floods the largest id, in a new epoch whenever a link is lost")
        .eventual()
        .survives(
            Fault.REORDERING,
            Fault.DUPLICATE,
            Fault.CRASH,
            Fault.RECOVERY,
            Fault.CHANGE,
            Fault.PRIOR_DAMAGE)
        .bound(
            "(2L + K)(N + NK + K), where K = faults * max(2, degree)",
            (graph, starters, faults) -> bound(graph, faults))
        .build();
  }

  /**
   * K limits the link notices, and so the epochs, and also the ports that restart. A port carries
   * at most N ids an epoch, and one more for each notice.
   */
  private static long bound(Topology graph, long faults) {
    int degree = 2;
    for (int node = 0; faults > 0 && node < graph.nodes(); node++) {
      degree = Math.max(degree, graph.ports(node));
    }
    double notices = (double) faults * degree;
    return (long) ((graph.ends() + notices) * (graph.nodes() * (notices + 1) + notices));
  }

  @Override
  public State initial(Node self) {
    return new State(false, 0, self.id());
  }

  @Override
  public State start(Node self, State state, Outbox<Best> out) {
    return flood(state.epoch(), state.best(), out);
  }

  @Override
  public State receive(Node self, State state, int port, Best heard, Outbox<Best> out) {
    long best = Math.max(heard.id(), self.id());
    if (heard.epoch() > state.epoch() || (heard.epoch() == state.epoch() && best > state.best())) {
      return flood(heard.epoch(), best, out);
    }
    return state.awake() ? state : start(self, state, out);
  }

  @Override
  public State linkDown(Node self, State state, int port, Outbox<Best> out) {
    return flood(state.epoch() + 1, self.id(), out);
  }

  @Override
  public State linkUp(Node self, State state, int port, Outbox<Best> out) {
    return flood(state.epoch(), state.best(), out);
  }

  private static State flood(int epoch, long best, Outbox<Best> out) {
    out.sendAll(new Best(epoch, best));
    return new State(true, epoch, best);
  }
}
