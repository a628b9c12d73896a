package hustings.verify.wrong;

import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.algorithms.Raft;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.LongStream;

/** Raft with one mistake that lets two nodes lead in a term. */
public final class UnsafeRaft extends Raft {
  /** What is wrong. */
  public enum Slip {
    VOTE_NOT_STORED,
    QUORUM_OF_ONE,
    /** Only a link that repeats a message shows it. */
    VOTE_COUNTED_TWICE
  }

  private final Slip slip;

  public UnsafeRaft(Slip slip) {
    this.slip = slip;
  }

  @Override
  public Spec spec() {
    return super.spec().variant("unsafe-raft").build();
  }

  @Override
  public State restart(Node self, State state) {
    State kept = super.restart(self, state);
    return slip == Slip.VOTE_NOT_STORED
        ? new State(kept.term(), NOBODY, kept.log(), kept.votes(), kept.leader())
        : kept;
  }

  @Override
  protected State count(Node self, State state, long voter, Outbox<Message> out) {
    Set<Long> votes = new HashSet<>(state.votes());
    if (slip == Slip.QUORUM_OF_ONE) {
      LongStream.range(0, self.size()).forEach(votes::add);
    } else if (slip == Slip.VOTE_COUNTED_TWICE && votes.contains(voter)) {
      votes.add((long) -votes.size());
    }
    return super.count(self, state.with(Set.copyOf(votes), state.leader()), voter, out);
  }
}
