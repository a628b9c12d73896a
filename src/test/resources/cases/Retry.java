import hustings.model.*;
import java.util.OptionalLong;

/** Two nodes greet each other. Each is deaf until it starts, so the other keeps asking. */
public class Retry implements Algorithm<Retry.State, Boolean> {
  record State(boolean started, OptionalLong leader) implements NodeState {}

  public Spec spec() {
    return Spec.of("retry", Networks.COMPLETE).startsAll().knows(Knowledge.NEIGHBOURS).build();
  }

  public State initial(Node self) {
    return new State(false, OptionalLong.empty());
  }

  public State start(Node self, State state, Outbox<Boolean> out) {
    out.set("again", 1);
    return new State(true, state.leader());
  }

  public State timeout(Node self, State state, String name, Outbox<Boolean> out) {
    out.sendAll(true);
    out.set("again", 1); // once more
    return state;
  }

  public State receive(Node self, State state, int port, Boolean asks, Outbox<Boolean> out) {
    if (!state.started()) {
      return state;
    } else if (asks) {
      out.send(port, false);
      return state;
    }
    out.cancel("again");
    return new State(true, OptionalLong.of(Math.max(self.id(), self.neighbour(port))));
  }
}
