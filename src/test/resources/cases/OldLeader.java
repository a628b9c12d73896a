import hustings.model.*;
import java.util.OptionalLong;

/** Re-election: all begin by believing in the smallest id. A starter floods the largest id. */
public class OldLeader implements Algorithm<OldLeader.State, Long> {
  record State(long best, OptionalLong leader) implements NodeState {}

  public Spec spec() {
    return Spec.of("old-leader", Networks.COMPLETE).eventual().knows(Knowledge.MEMBERS).build();
  }

  public State initial(Node self) {
    return new State(-1, OptionalLong.of(self.members().get(0)));
  }

  public State start(Node self, State state, Outbox<Long> out) {
    return receive(self, state, -1, self.id(), out);
  }

  public State receive(Node self, State state, int port, Long heard, Outbox<Long> out) {
    if (heard <= state.best()) {
      return state;
    }
    long best = Math.max(heard, self.id());
    out.sendAll(best);
    return new State(best, OptionalLong.of(best));
  }
}
