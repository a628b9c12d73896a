import hustings.model.Algorithm;
import hustings.model.Knowledge;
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
import java.util.stream.IntStream;

/**
 * Our model of jgroups-extras/jgroups-raft 251: a coordinator collects the logs and names the last
 * that beats its own. The fix compares each with the best so far. No votes are counted there, so
 * this is no change to Raft.
 */
public final class NotTheBestLog implements Algorithm<NotTheBestLog.State, NotTheBestLog.Message> {
  public record State(int log, int heard, Report best, OptionalLong leader) implements NodeState {}

  public sealed interface Message {}

  public record Report(long id, int log) implements Message {}

  public record Elected(long id) implements Message {}

  @Override
  public Spec spec() {
    return Spec.of("not-the-best-log", Networks.COMPLETE)
        .winner(Winner.ANY)
        .startsAll()
        .knows(Knowledge.MEMBERS)
        .parameter("fixed", 0)
        .build();
  }

  @Override
  public List<Requirement<State>> properties() {
    return List.of(Requirement.always("best-log", NotTheBestLog::leadersHaveTheBestLog));
  }

  private static boolean leadersHaveTheBestLog(Nodes<State> nodes) {
    return IntStream.range(0, nodes.size())
        .filter(node -> nodes.state(node).leader().orElse(-1) == nodes.id(node))
        .allMatch(
            leader ->
                nodes.states().stream()
                    .allMatch(other -> other.log() <= nodes.state(leader).log()));
  }

  @Override
  public State initial(Node self) {
    return new State(-1, 0, new Report(self.id(), -1), OptionalLong.empty());
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    if (state.log() >= 0) {
      return state;
    }
    Report own = new Report(self.id(), out.choose(3));
    out.sendAll(own);
    return count(self, new State(own.log(), 0, own, state.leader()), own, out);
  }

  @Override
  public State receive(Node self, State before, int port, Message message, Outbox<Message> out) {
    State state = start(self, before, out);
    return message instanceof Elected elected
        ? new State(state.log(), state.heard(), state.best(), OptionalLong.of(elected.id()))
        : count(self, state, (Report) message, out);
  }

  private static State count(Node self, State state, Report report, Outbox<Message> out) {
    if (self.id() != self.members().get(0)) {
      return state;
    }
    int toBeat = self.parameter("fixed") == 1 ? state.best().log() : state.log();
    Report best = report.log() > toBeat ? report : state.best();
    boolean all = state.heard() + 1 == self.members().size();
    if (all) {
      out.sendAll(new Elected(best.id()));
    }
    return new State(
        state.log(),
        state.heard() + 1,
        best,
        all ? OptionalLong.of(best.id()) : OptionalLong.empty());
  }
}
