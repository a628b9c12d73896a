import hustings.model.*;
import java.util.OptionalLong;

/** A ring election for a deployment where every node starts, each in its own time. */
public class AllStart implements Algorithm<AllStart.State, AllStart.Token> {
  /** Whether a token that arrives before the node has started is dropped. */
  static final boolean EARLY = false;

  record State(boolean started, OptionalLong leader) implements NodeState {}

  record Token(boolean won, long who) {}

  public Spec spec() {
    return Spec.of("all-start", Networks.ONE_WAY_RING).startsAll().build();
  }

  public State initial(Node self) {
    return new State(false, OptionalLong.empty());
  }

  public State start(Node self, State state, Outbox<Token> out) {
    out.send(Node.SUCCESSOR, new Token(false, self.id()));
    return new State(true, state.leader());
  }

  public State receive(Node self, State state, int port, Token token, Outbox<Token> out) {
    if (EARLY && !state.started()) {
      return state;
    } else if (token.who() > self.id()) {
      out.send(Node.SUCCESSOR, token);
    } else if (token.who() == self.id() && !token.won()) {
      out.send(Node.SUCCESSOR, new Token(true, self.id()));
    }
    return token.won() ? new State(state.started(), OptionalLong.of(token.who())) : state;
  }
}
