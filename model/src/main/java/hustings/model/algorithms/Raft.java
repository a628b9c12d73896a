package hustings.model.algorithms;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Knowledge;
import hustings.model.Leadership;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Nodes;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * The election of Ongaro and Ousterhout, <i>In Search of an Understandable Consensus Algorithm</i>.
 *
 * <p>A node that hears no leader for a random while stands in the next term. Each node has one vote
 * a term, kept on disk, and gives it only to a candidate whose log is as fresh as its own. A
 * majority wins. Nothing is ever appended: a log is a position that each node picks when it first
 * starts.
 */
public class Raft implements Algorithm<Raft.State, Raft.Message> {
  protected static final String ELECTION = "election";
  protected static final String HEARTBEAT = "heartbeat";
  protected static final long NOBODY = -1;

  /**
   * The term, the vote and the log are on disk.
   *
   * @param log negative until the node first starts
   * @param votes while it is a candidate, the ids that voted for it
   */
  public record State(long term, long votedFor, int log, Set<Long> votes, OptionalLong leader)
      implements NodeState {
    @Override
    public boolean candidate() {
      return !votes.isEmpty();
    }

    public State with(Set<Long> others, OptionalLong known) {
      return new State(term, votedFor, log, others, known);
    }
  }

  /** Every message has its sender's term. */
  public interface Message {
    long term();
  }

  public record RequestVote(long term, int log) implements Message {}

  public record Vote(long term) implements Message {}

  public record Heartbeat(long term) implements Message {}

  /** The answer to a request from an old term. */
  public record Outdated(long term) implements Message {}

  @Override
  public Spec spec() {
    return Spec.of("raft", Networks.COMPLETE)
        .summary(
            "A node that hears no leader stands in a new term; a majority of stored votes wins")
        .leadership(Leadership.PER_TERM)
        .knows(Knowledge.SIZE, Knowledge.NEIGHBOURS)
        .survives(Fault.REORDERING, Fault.DUPLICATE, Fault.LOSS, Fault.CRASH, Fault.RECOVERY)
        .parameter("heartbeat", 50)
        .parameter("shortest", 100)
        .parameter("longest", 150)
        .parameter("logs", 1)
        .build();
  }

  @Override
  public List<Requirement<State>> properties() {
    return List.of(Requirement.always("fresh-log", Raft::leadersAreFresh));
  }

  /** No leader's log is behind those of half the nodes or more. */
  private static boolean leadersAreFresh(Nodes<State> nodes) {
    for (int node = 0; node < nodes.size(); node++) {
      if (nodes.isLive(node) && nodes.state(node).leader().orElse(NOBODY) == nodes.id(node)) {
        int fresher = 0;
        for (State other : nodes.states()) {
          fresher += other.log() > nodes.state(node).log() ? 1 : 0;
        }
        if (2 * fresher >= nodes.size()) {
          return false;
        }
      }
    }
    return true;
  }

  @Override
  public State initial(Node self) {
    return new State(0, NOBODY, -1, Set.of(), OptionalLong.empty());
  }

  @Override
  public State restart(Node self, State state) {
    return state.with(Set.of(), OptionalLong.empty());
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    await(self, out);
    int log = state.log() < 0 ? out.choose(Math.toIntExact(self.parameter("logs"))) : state.log();
    return new State(state.term(), state.votedFor(), log, state.votes(), state.leader());
  }

  @Override
  public State timeout(Node self, State state, String name, Outbox<Message> out) {
    if (name.equals(HEARTBEAT)) {
      out.sendAll(new Heartbeat(state.term()));
      return state;
    }
    return stand(self, state, out);
  }

  @Override
  public State receive(Node self, State before, int port, Message message, Outbox<Message> out) {
    if (before.log() < 0) {
      return before;
    } else if (message.term() < before.term()) {
      if (message instanceof RequestVote || message instanceof Heartbeat) {
        out.send(port, new Outdated(before.term()));
      }
      return before;
    }
    State state =
        message.term() > before.term() ? enter(self, before, message.term(), out) : before;
    long sender = self.neighbour(port);
    if (message instanceof RequestVote request && mayVote(self, state, sender, request.log())) {
      out.send(port, new Vote(state.term()));
      await(self, out);
      return new State(state.term(), sender, state.log(), state.votes(), state.leader());
    } else if (message instanceof Vote && state.candidate()) {
      return count(self, state, sender, out);
    } else if (message instanceof Heartbeat) {
      await(self, out);
      return state.with(Set.of(), OptionalLong.of(sender));
    }
    return state;
  }

  protected State stand(Node self, State state, Outbox<Message> out) {
    out.sendAll(new RequestVote(state.term() + 1, state.log()));
    State next =
        count(
            self,
            new State(state.term() + 1, self.id(), state.log(), Set.of(), OptionalLong.empty()),
            self.id(),
            out);
    if (next.candidate()) {
      await(self, out);
    }
    return next;
  }

  /** Becomes a follower in a later term. */
  protected State enter(Node self, State state, long term, Outbox<Message> out) {
    if (state.leader().orElse(NOBODY) == self.id()) {
      out.cancel(HEARTBEAT);
      await(self, out);
    }
    return new State(term, NOBODY, state.log(), Set.of(), OptionalLong.empty());
  }

  protected boolean mayVote(Node self, State state, long candidate, int log) {
    return (state.votedFor() == NOBODY || state.votedFor() == candidate) && log >= state.log();
  }

  protected State count(Node self, State state, long voter, Outbox<Message> out) {
    Set<Long> votes = new HashSet<>(state.votes());
    votes.add(voter);
    if (2 * votes.size() <= self.size()) {
      return state.with(Set.copyOf(votes), OptionalLong.empty());
    }
    out.cancel(ELECTION);
    out.setPeriodic(HEARTBEAT, self.parameter("heartbeat"));
    out.sendAll(new Heartbeat(state.term()));
    return state.with(Set.of(), OptionalLong.of(self.id()));
  }

  /** Waits for a leader. The wait is random, so that one candidate gets ahead of the others. */
  protected void await(Node self, Outbox<Message> out) {
    out.set(ELECTION, self.parameter("shortest"), self.parameter("longest"));
  }
}
