import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.OptionalLong;

/** The first attempt in docs/tutorial.md. It has a bug, which FixedRing.java mends. */
public final class Ring implements Algorithm<Ring.State, Ring.Message> {
  public record State(boolean started, OptionalLong leader) implements NodeState {}

  public sealed interface Message {}

  public record Token(long id) implements Message {}

  public record Elected(long id) implements Message {}

  @Override
  public Spec spec() {
    return Spec.of("my-ring", Networks.ONE_WAY_RING).build();
  }

  @Override
  public State initial(Node self) {
    return new State(false, OptionalLong.empty());
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    out.send(Node.SUCCESSOR, new Token(self.id()));
    return new State(true, state.leader());
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    if (message instanceof Token token) {
      if (token.id() > self.id()) {
        out.send(Node.SUCCESSOR, token);
      } else if (token.id() == self.id()) {
        out.send(Node.SUCCESSOR, new Elected(self.id()));
      }
    } else if (message instanceof Elected elected) {
      if (elected.id() != self.id()) {
        out.send(Node.SUCCESSOR, elected);
      }
      return new State(state.started(), OptionalLong.of(elected.id()));
    }
    return state;
  }
}
