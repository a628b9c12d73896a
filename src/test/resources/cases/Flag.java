import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.Objects;
import java.util.OptionalLong;

public class Flag implements Algorithm<Flag.State, Flag.Msg> {
  public record State(boolean awake, OptionalLong leader) implements NodeState {}
  public record Msg(boolean elected, long id) {}
  
  private boolean participant;
  public Spec spec() { return Spec.of("flag", Networks.ONE_WAY_RING).build(); }
  public State initial(Node self) { return new State(false, OptionalLong.empty()); }
  public State start(Node self, State s, Outbox<Msg> out) {
    participant = true; out.send(1, new Msg(false, self.id())); return new State(true, s.leader());
  }
  public State receive(Node self, State s, int port, Msg m, Outbox<Msg> out) {
    if (m.elected()) { if (m.id() != self.id()) out.send(1, m); return new State(true, OptionalLong.of(m.id())); }
    if (m.id() == self.id()) { out.send(1, new Msg(true, self.id())); return new State(true, OptionalLong.of(self.id())); }
    if (m.id() > self.id()) { out.send(1, m); return new State(true, s.leader()); }
    return participant ? s : start(self, s, out);
  }
}
