import hustings.model.Node;
import hustings.model.Spec;
import hustings.model.algorithms.Raft;

/**
 * Our model of hashicorp/raft 94: a voter refuses a log that is older or shorter than its own. The
 * fix compares lengths only between logs that end in the same term. Log 0 is long and old, and log
 * 1 is short and new.
 */
public final class LogsRefuseEachOther extends Raft {
  private static final int[] LAST_TERM = {1, 2};
  private static final int[] LENGTH = {4, 3};

  @Override
  public Spec spec() {
    return super.spec()
        .variant("logs-refuse-each-other")
        .parameter("logs", 2)
        .parameter("fixed", 0)
        .build();
  }

  @Override
  protected boolean mayVote(Node self, State state, long candidate, int log) {
    boolean lengthsCount = self.parameter("fixed") == 0 || LAST_TERM[log] == LAST_TERM[state.log()];
    return super.mayVote(self, state, candidate, log)
        && !(lengthsCount && LENGTH[log] < LENGTH[state.log()]);
  }
}
