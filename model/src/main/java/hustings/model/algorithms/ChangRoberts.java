package hustings.model.algorithms;

import static hustings.model.Node.SUCCESSOR;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.OptionalLong;

/**
 * Chang and Roberts, <i>An Improved Algorithm for Decentralized Extrema-Finding in Circular
 * Configurations of Processes</i>, as Saraswat describes it.
 *
 * <p>Tokens travel round a one-way ring, and a node swallows those below its own id. Only the
 * largest gets home.
 */
public final class ChangRoberts implements Algorithm<ChangRoberts.State, ChangRoberts.Message> {
  public record State(boolean awake, OptionalLong leader) implements NodeState {}

  public sealed interface Message {}

  public record Token(long id) implements Message {}

  public record Elected(long id) implements Message {}

  @Override
  public Spec spec() {
    return Spec.of("chang-roberts", Networks.ONE_WAY_RING)
        .summary("Tokens circle the ring; a node swallows those below its own id")
        .survives(Fault.REORDERING, Fault.DUPLICATE)
        .bound("N(N+1)/2 + N", (ring, starters, faults) -> ring.nodes() * (ring.nodes() + 3L) / 2)
        .build();
  }

  @Override
  public State initial(Node self) {
    return new State(false, OptionalLong.empty());
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    out.send(SUCCESSOR, new Token(self.id()));
    return new State(true, state.leader());
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    if (message instanceof Token token) {
      if (token.id() > self.id()) {
        out.send(SUCCESSOR, token);
      } else if (token.id() < self.id() && !state.awake()) {
        return start(self, state, out);
      } else if (token.id() == self.id() && state.leader().isEmpty()) {
        return announce(self.id(), out);
      }
    } else if (message instanceof Elected elected && elected.id() != self.id()) {
      return announce(elected.id(), out);
    }
    return new State(true, state.leader());
  }

  private static State announce(long leader, Outbox<Message> out) {
    out.send(SUCCESSOR, new Elected(leader));
    return new State(true, OptionalLong.of(leader));
  }
}
