import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.algorithms.Raft;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Our model of sofastack/sofa-jraft 1241: a vote is granted although writing it failed. The fix
 * then stays silent.
 */
public final class FailedWrite implements Algorithm<FailedWrite.State, Raft.Message> {
  private final Raft raft = new Raft();

  /** Raft's state, and whether its vote is missing from the disk. */
  public record State(Raft.State raft, boolean unwritten) implements NodeState {
    @Override
    public OptionalLong leader() {
      return raft.leader();
    }

    @Override
    public long term() {
      return raft.term();
    }

    State then(Raft.State next) {
      return new State(next, unwritten && next.term() == raft.term());
    }
  }

  @Override
  public Spec spec() {
    return raft.spec().variant("failed-write").parameter("fixed", 0).build();
  }

  @Override
  public State initial(Node self) {
    return new State(raft.initial(self), false);
  }

  @Override
  public State restart(Node self, State state) {
    long vote = state.unwritten() ? -1 : state.raft().votedFor();
    return new State(
        new Raft.State(state.term(), vote, state.raft().log(), Set.of(), OptionalLong.empty()),
        false);
  }

  @Override
  public State start(Node self, State state, Outbox<Raft.Message> out) {
    return state.then(raft.start(self, state.raft(), out));
  }

  @Override
  public State timeout(Node self, State state, String name, Outbox<Raft.Message> out) {
    return state.then(raft.timeout(self, state.raft(), name, out));
  }

  @Override
  public State receive(
      Node self, State state, int port, Raft.Message message, Outbox<Raft.Message> out) {
    boolean writeFails =
        message instanceof Raft.RequestVote && message.term() > state.term() && out.choose(2) == 1;
    if (writeFails && self.parameter("fixed") == 1) {
      return state;
    }
    Raft.State next = raft.receive(self, state.raft(), port, message, out);
    return writeFails ? new State(next, true) : state.then(next);
  }
}
