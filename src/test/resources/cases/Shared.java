import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.Objects;
import java.util.OptionalLong;

/** Flood-max that keeps "best" in a field. BUG: never passes on what it hears, so it fails on any ring of 4 or more. */
public class Shared implements Algorithm<Shared.State, Shared.Msg> {
  public record State(OptionalLong leader) implements NodeState {}
  public record Msg(long id) {}
  private long best = -1;
  public Spec spec() { return Spec.of("shared", Networks.CONNECTED).eventual().build(); }
  public State initial(Node self) { best = Math.max(best, self.id()); return new State(OptionalLong.empty()); }
  public State start(Node self, State s, Outbox<Msg> out) { out.sendAll(new Msg(self.id())); return new State(OptionalLong.of(best)); }
  public State receive(Node self, State s, int port, Msg m, Outbox<Msg> out) {
    best = Math.max(best, m.id());
    return s.leader().isEmpty() ? start(self, s, out) : new State(OptionalLong.of(best));
  }
}
