import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Nodes;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.Winner;
import java.util.List;
import java.util.OptionalLong;

/**
 * A node that hears no heartbeat for a random while takes the lead, and beats for ever. Of two
 * leaders, the smaller gives way.
 *
 * <pre>./hustings check examples/algorithm/Heartbeat.java --topology complete:3 --crashes 1</pre>
 */
public final class Heartbeat implements Algorithm<Heartbeat.State, Heartbeat.Beat> {
  public record State(boolean leading, OptionalLong leader) implements NodeState {}

  public record Beat(long id) {}

  @Override
  public Spec spec() {
    return Spec.of("heartbeat", Networks.COMPLETE)
        .winner(Winner.ANY)
        .eventual()
        .startsAll()
        .survives(Fault.CRASH)
        .parameter("patience", 100)
        .build();
  }

  @Override
  public List<Requirement<State>> properties() {
    return List.of(
        Requirement.sometimes("rivals", nodes -> leading(nodes) > 1),
        Requirement.eventually("no-rivals", nodes -> leading(nodes) <= 1));
  }

  private static long leading(Nodes<State> nodes) {
    return nodes.states().stream().filter(State::leading).count();
  }

  @Override
  public State initial(Node self) {
    return new State(false, OptionalLong.empty());
  }

  @Override
  public State start(Node self, State state, Outbox<Beat> out) {
    if (state.leader().isEmpty()) {
      listen(self, out);
    }
    return state;
  }

  @Override
  public State receive(Node self, State state, int port, Beat beat, Outbox<Beat> out) {
    if (state.leading() && beat.id() < self.id()) {
      return state;
    }
    listen(self, out);
    return new State(false, OptionalLong.of(beat.id()));
  }

  @Override
  public State timeout(Node self, State state, String name, Outbox<Beat> out) {
    out.sendAll(new Beat(self.id()));
    out.setPeriodic("beat", 50);
    return new State(true, OptionalLong.of(self.id()));
  }

  private static void listen(Node self, Outbox<Beat> out) {
    out.cancel("beat");
    out.set("silence", self.parameter("patience"), 2 * self.parameter("patience"));
  }
}
