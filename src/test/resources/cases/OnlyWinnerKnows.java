import hustings.model.*;
import java.util.OptionalLong;

/** The textbook ring election with no announcement: exactly one node ends up elected. */
public class OnlyWinnerKnows implements Algorithm<OnlyWinnerKnows.State, Long> {
  record State(OptionalLong leader) implements NodeState {}

  public Spec spec() {
    return Spec.of("only-winner-knows", Networks.ONE_WAY_RING).announces(false).startsAll().build();
  }

  public State initial(Node self) {
    return new State(OptionalLong.empty());
  }

  public State start(Node self, State state, Outbox<Long> out) {
    out.send(Node.SUCCESSOR, self.id());
    return state;
  }

  public State receive(Node self, State state, int port, Long who, Outbox<Long> out) {
    if (who > self.id()) {
      out.send(Node.SUCCESSOR, who);
    }
    return who == self.id() ? new State(OptionalLong.of(who)) : state;
  }
}
