import hustings.model.*;
import java.util.OptionalLong;

/** A lone node tosses until it gets a 2, which its coin does not have. */
public class Toss implements Algorithm<Toss.State, Toss.Again> {
  public record State(OptionalLong leader) implements NodeState {}
  public record Again() {}
  public Spec spec() { return Spec.of("toss", Networks.ONE_WAY_RING).build(); }
  public State initial(Node self) { return new State(OptionalLong.empty()); }
  public State start(Node self, State s, Outbox<Again> out) { out.send(1, new Again()); return s; }
  public State receive(Node self, State s, int port, Again m, Outbox<Again> out) {
    int coin = out.choose(2);
    return coin == 2 ? new State(OptionalLong.of(self.id())) : start(self, s, out);
  }
}
