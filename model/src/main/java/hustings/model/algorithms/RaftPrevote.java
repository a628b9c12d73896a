package hustings.model.algorithms;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;

/**
 * {@link Raft} with three additions from Ongaro, <i>Consensus: Bridging Theory and Practice</i>,
 * which keep a partly cut network from unseating its leader for ever.
 *
 * <p>A node first polls the others, and raises its term only if a majority would vote for it. A
 * node that has a leader says no. And a leader that has not heard from a majority steps down, which
 * frees its followers.
 */
public class RaftPrevote implements Algorithm<RaftPrevote.State, Raft.Message> {
  protected static final String QUORUM = "quorum";

  private final Raft raft = new Raft();

  /**
   * Raft's state, and a poll.
   *
   * @param backers those who would vote for the node; or, while it leads, those who have answered
   *     lately
   */
  public record State(Raft.State raft, Set<Long> backers) implements NodeState {
    @Override
    public OptionalLong leader() {
      return raft.leader();
    }

    @Override
    public long term() {
      return raft.term();
    }

    @Override
    public boolean candidate() {
      return raft.candidate();
    }
  }

  /** Asks for a vote in the term after this one, and changes nothing. */
  public record Poll(long term, int log) implements Raft.Message {}

  public record WouldVote(long term) implements Raft.Message {}

  public record Following(long term) implements Raft.Message {}

  @Override
  public Spec spec() {
    return raft.spec()
        .variant("raft-prevote")
        .summary(
            "Raft in which a node polls before it stands, and a leader without a majority steps down")
        .survives(
            Fault.REORDERING, Fault.DUPLICATE, Fault.LOSS, Fault.CRASH, Fault.RECOVERY, Fault.CUT)
        .build();
  }

  @Override
  public State initial(Node self) {
    return new State(raft.initial(self), Set.of());
  }

  @Override
  public State restart(Node self, State state) {
    return new State(raft.restart(self, state.raft()), Set.of());
  }

  @Override
  public State start(Node self, State state, Outbox<Raft.Message> out) {
    return new State(raft.start(self, state.raft(), out), Set.of());
  }

  @Override
  public State timeout(Node self, State state, String name, Outbox<Raft.Message> out) {
    if (name.equals(Raft.HEARTBEAT)) {
      return new State(raft.timeout(self, state.raft(), name, out), state.backers());
    } else if (name.equals(QUORUM) && isMajority(self, state.backers())) {
      return watch(self, state.raft(), out);
    }
    out.cancel(Raft.HEARTBEAT);
    raft.await(self, out);
    State leaderless = new State(state.raft().with(Set.of(), OptionalLong.empty()), Set.of());
    if (name.equals(QUORUM)) {
      return leaderless;
    }
    out.sendAll(new Poll(state.term(), state.raft().log()));
    return backedBy(self, leaderless, self.id(), out);
  }

  @Override
  public State receive(
      Node self, State state, int port, Raft.Message message, Outbox<Raft.Message> out) {
    boolean current = message.term() == state.term();
    if (message instanceof Poll poll) {
      if (poll.term() < state.term()) {
        out.send(port, new Raft.Outdated(state.term()));
      } else if (state.leader().isEmpty()
          && state.raft().log() >= 0
          && poll.log() >= state.raft().log()) {
        out.send(port, new WouldVote(poll.term()));
      }
      return state;
    } else if (message instanceof WouldVote || message instanceof Following) {
      boolean awaited =
          current
              && !state.backers().isEmpty()
              && leads(self, state.raft()) == message instanceof Following;
      return awaited ? backedBy(self, state, self.neighbour(port), out) : state;
    }
    Raft.State next = raft.receive(self, state.raft(), port, message, out);
    if (message instanceof Raft.Heartbeat && message.term() == next.term()) {
      out.send(port, new Following(next.term()));
    }
    return next.equals(state.raft()) ? state : moved(self, next, out);
  }

  private State backedBy(Node self, State state, long backer, Outbox<Raft.Message> out) {
    if (isMajority(self, state.backers())) {
      return state;
    }
    Set<Long> backers = new HashSet<>(state.backers());
    backers.add(backer);
    return isMajority(self, backers) && !leads(self, state.raft())
        ? moved(self, raft.stand(self, state.raft(), out), out)
        : new State(state.raft(), Set.copyOf(backers));
  }

  /** Any change in Raft's state ends the poll. */
  private State moved(Node self, Raft.State next, Outbox<Raft.Message> out) {
    if (leads(self, next)) {
      return watch(self, next, out);
    }
    out.cancel(QUORUM);
    return new State(next, Set.of());
  }

  /** Gives a majority one more wait in which to answer the leader. */
  protected State watch(Node self, Raft.State leader, Outbox<Raft.Message> out) {
    out.set(QUORUM, self.parameter("shortest"));
    return new State(leader, Set.of(self.id()));
  }

  private static boolean leads(Node self, Raft.State state) {
    return state.leader().orElse(Raft.NOBODY) == self.id();
  }

  private static boolean isMajority(Node self, Set<Long> ids) {
    return 2 * ids.size() > self.size();
  }
}
