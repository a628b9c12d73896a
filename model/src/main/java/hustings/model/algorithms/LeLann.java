package hustings.model.algorithms;

import static hustings.model.Node.SUCCESSOR;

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
 * Le Lann, <i>Distributed Systems: Towards a Formal Approach</i>, as Saraswat describes it, with an
 * announcement added so that every node learns the result.
 *
 * <p>Every starter's token goes all the way round a one-way ring. Links are FIFO, so a starter has
 * seen all the others by the time its own returns.
 */
public final class LeLann implements Algorithm<LeLann.State, LeLann.Message> {
  /** Only a starter keeps the {@code largest} token that it has seen. */
  public record State(OptionalLong largest, OptionalLong leader) implements NodeState {}

  public sealed interface Message {}

  public record Token(long id) implements Message {}

  public record Elected(long id) implements Message {}

  @Override
  public Spec spec() {
    return Spec.of("lelann", Networks.ONE_WAY_RING)
        .summary("Every starter's token goes all the way round")
        .winner(Winner.MAX_STARTER)
        .survives(Fault.DUPLICATE)
        .bound("N(starters + 1)", (ring, starters, faults) -> ring.nodes() * (starters + 1))
        .build();
  }

  @Override
  public State initial(Node self) {
    return new State(OptionalLong.empty(), OptionalLong.empty());
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    out.send(SUCCESSOR, new Token(self.id()));
    return new State(OptionalLong.of(self.id()), state.leader());
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    OptionalLong largest = state.largest();
    if (message instanceof Token token) {
      if (token.id() != self.id()) {
        out.send(SUCCESSOR, token);
        if (largest.isPresent() && token.id() > largest.getAsLong()) {
          return new State(OptionalLong.of(token.id()), state.leader());
        }
      } else if (largest.orElseThrow() == self.id()) {
        return announce(state, self.id(), out);
      }
    } else if (message instanceof Elected elected && elected.id() != self.id()) {
      return announce(state, elected.id(), out);
    }
    return state;
  }

  private static State announce(State state, long leader, Outbox<Message> out) {
    out.send(SUCCESSOR, new Elected(leader));
    return new State(state.largest(), OptionalLong.of(leader));
  }
}
