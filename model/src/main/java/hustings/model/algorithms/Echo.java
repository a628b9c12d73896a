package hustings.model.algorithms;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.Winner;
import java.util.OptionalLong;

/**
 * The textbook echo algorithm with extinction, on any connected graph, with no prior knowledge.
 *
 * <p>Each starter floods a wave. A node follows only the largest wave that it has seen, and replies
 * towards its source once it has heard that wave on every link. Only the largest wave comes back.
 */
public final class Echo implements Algorithm<Echo.State, Echo.Message> {
  private static final int NO_PORT = -1;

  public sealed interface State extends NodeState {
    @Override
    default OptionalLong leader() {
      return OptionalLong.empty();
    }
  }

  public record Asleep() implements State {}

  /** In a wave that came on port {@code parent}, and {@code waiting} for that many other links. */
  public record Following(long wave, int parent, int waiting) implements State {}

  public record Decided(OptionalLong leader) implements State {}

  public sealed interface Message {
    long id();
  }

  public record Wave(long id) implements Message {}

  public record Reply(long id) implements Message {}

  public record Elected(long id) implements Message {}

  @Override
  public Spec spec() {
    return Spec.of("echo", Networks.CONNECTED)
        .summary("Each starter floods a wave; larger waves put out smaller ones")
        .winner(Winner.MAX_STARTER)
        .survives(Fault.REORDERING, Fault.PRIOR_DAMAGE)
        .bound("2L(starters + 1)", (graph, starters, faults) -> graph.ends() * (starters + 1))
        .build();
  }

  @Override
  public State initial(Node self) {
    return new Asleep();
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    return follow(self, self.id(), NO_PORT, out);
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    if (state instanceof Decided) {
      return state;
    } else if (message instanceof Elected) {
      return announce(message.id(), port, out);
    } else if (state instanceof Following current && message.id() <= current.wave()) {
      return message.id() < current.wave()
          ? state
          : await(current.wave(), current.parent(), current.waiting() - 1, out);
    }
    return follow(self, message.id(), port, out);
  }

  private static State follow(Node self, long wave, int parent, Outbox<Message> out) {
    out.sendAllExcept(parent, new Wave(wave));
    int waiting = 0;
    for (int port = 0; port < self.ports(); port++) {
      waiting += port != parent && self.isUp(port) ? 1 : 0;
    }
    return await(wave, parent, waiting, out);
  }

  private static State await(long wave, int parent, int waiting, Outbox<Message> out) {
    if (waiting == 0 && parent == NO_PORT) {
      return announce(wave, NO_PORT, out);
    } else if (waiting == 0) {
      out.send(parent, new Reply(wave));
    }
    return new Following(wave, parent, waiting);
  }

  private static State announce(long leader, int from, Outbox<Message> out) {
    out.sendAllExcept(from, new Elected(leader));
    return new Decided(OptionalLong.of(leader));
  }
}
