import hustings.model.Node;
import hustings.model.Spec;
import hustings.model.algorithms.Raft;
import java.util.OptionalLong;
import java.util.Set;

/** Our model of bakwc/PySyncObj 84: the vote is never written to disk. The fix writes it. */
public final class VoteInMemory extends Raft {
  @Override
  public Spec spec() {
    return super.spec().variant("vote-in-memory").parameter("fixed", 0).build();
  }

  @Override
  public State restart(Node self, State state) {
    long vote = self.parameter("fixed") == 1 ? state.votedFor() : NOBODY;
    return new State(state.term(), vote, state.log(), Set.of(), OptionalLong.empty());
  }
}
