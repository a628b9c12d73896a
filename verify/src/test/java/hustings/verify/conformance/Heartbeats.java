package hustings.verify.conformance;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.OptionalLong;

/** A node that starts takes itself as leader, and says so for ever. It suits a ring of one. */
public final class Heartbeats implements Algorithm<Heartbeats.State, String> {
  public record State(OptionalLong leader) implements NodeState {}

  private final long period;

  public Heartbeats(long period) {
    this.period = period;
  }

  @Override
  public Spec spec() {
    return Spec.of("heartbeats", Networks.ONE_WAY_RING).build();
  }

  @Override
  public State initial(Node self) {
    return new State(OptionalLong.empty());
  }

  @Override
  public State start(Node self, State state, Outbox<String> out) {
    out.setPeriodic("beat", period);
    return new State(OptionalLong.of(self.id()));
  }

  @Override
  public State receive(Node self, State state, int port, String message, Outbox<String> out) {
    return state;
  }

  @Override
  public State timeout(Node self, State state, String name, Outbox<String> out) {
    out.send(Node.SUCCESSOR, "alive");
    return state;
  }
}
