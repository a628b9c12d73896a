package hustings.model.algorithms;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Knowledge;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * The textbook election on a rooted tree, or on a fixed spanning tree of any connected graph.
 *
 * <p>A wake-up call spreads from the starters, each subtree reports its largest id to its parent,
 * and the root sends the result back down.
 */
public final class Tree implements Algorithm<Tree.State, Tree.Message> {
  private static final int NO_PORT = -1;

  /**
   * An awake node is {@code waiting} for that many reports, and {@code best} is of those so far.
   */
  public record State(boolean awake, int waiting, long best, OptionalLong leader)
      implements NodeState {}

  public sealed interface Message {}

  public record Wake() implements Message {}

  public record Report(long id) implements Message {}

  public record Elected(long id) implements Message {}

  @Override
  public Spec spec() {
    return Spec.of("tree", Networks.CONNECTED)
        .summary("Wake-up, convergecast of the maximum and broadcast, on a fixed spanning tree")
        .knows(Knowledge.TREE)
        .survives(Fault.REORDERING)
        .bound(
            "3(N - 1) + starters - 1",
            (graph, starters, faults) -> 3L * (graph.nodes() - 1) + Math.max(starters - 1, 0))
        .build();
  }

  @Override
  public State initial(Node self) {
    return new State(false, self.children().size(), self.id(), OptionalLong.empty());
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    return wake(self, state, NO_PORT, out);
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    State awake = state.awake() ? state : wake(self, state, port, out);
    if (message instanceof Report report) {
      return gather(self, awake.waiting() - 1, Math.max(awake.best(), report.id()), out);
    }
    return message instanceof Elected elected ? announce(self, elected.id(), out) : awake;
  }

  private static State wake(Node self, State state, int from, Outbox<Message> out) {
    List<Integer> branches = new ArrayList<>(self.children());
    if (self.parent().isPresent()) {
      branches.add(self.parent().getAsInt());
    }
    for (int port : branches) {
      if (port != from) {
        out.send(port, new Wake());
      }
    }
    return gather(self, state.waiting(), state.best(), out);
  }

  private static State gather(Node self, int waiting, long best, Outbox<Message> out) {
    if (waiting == 0 && self.parent().isEmpty()) {
      return announce(self, best, out);
    } else if (waiting == 0) {
      out.send(self.parent().getAsInt(), new Report(best));
    }
    return new State(true, waiting, best, OptionalLong.empty());
  }

  private static State announce(Node self, long leader, Outbox<Message> out) {
    for (int port : self.children()) {
      out.send(port, new Elected(leader));
    }
    return new State(true, 0, leader, OptionalLong.of(leader));
  }
}
