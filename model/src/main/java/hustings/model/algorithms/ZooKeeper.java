package hustings.model.algorithms;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Knowledge;
import hustings.model.Leadership;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;

/**
 * ZooKeeper's Fast Leader Election.
 *
 * <p>A looking node proposes itself, and adopts and passes on any better vote or later round. Once
 * a majority agrees and nothing better comes for a while, it decides. Votes change, so two nodes
 * can win one round; but a winner leads only when a majority has acknowledged its epoch, and a node
 * acknowledges one winner an epoch. A looking node joins the winner of its round, or a leader that
 * is already established.
 *
 * <p>ZooKeeper numbers rounds and epochs apart. Here the round that elects a leader is its epoch,
 * and is the term. Nothing is ever appended: a log is a position that each node picks when it first
 * starts.
 */
public class ZooKeeper implements Algorithm<ZooKeeper.State, ZooKeeper.Message> {
  /** The role says what the one timer of a node waits for. */
  public enum Role {
    LOOKING,
    /** Still looking, but a majority agrees. */
    FINALIZING,
    FOLLOWING,
    /** It has won, and waits for the acknowledgements. */
    ELECTED,
    LEADING
  }

  /** A node and the end of its log. */
  public record Vote(int epoch, int zxid, long id) {}

  /**
   * The accepted epoch and the node's own vote are on disk.
   *
   * @param term the round
   * @param accepted the last epoch that it acknowledged
   * @param own its zxid is negative until the node first starts
   * @param backers those who share its proposal; or, once it has won, those who have answered
   */
  public record State(
      long term,
      long accepted,
      Vote own,
      Role role,
      Vote proposal,
      Set<Long> backers,
      OptionalLong leader)
      implements NodeState {
    public boolean looking() {
      return role == Role.LOOKING || role == Role.FINALIZING;
    }

    State with(Role next, Vote vote, Set<Long> others) {
      return new State(term, accepted, own, next, vote, others, leader);
    }
  }

  /** Every message has its sender's round. */
  public sealed interface Message {}

  public record Notification(long round, Vote vote) implements Message {}

  /** Answers a node that still looks in the round that the sender has won. */
  public record Won(long round) implements Message {}

  /** Acknowledges the receiver's epoch, at first and after each ping. */
  public record Ack(long round) implements Message {}

  public record Ping(long round) implements Message {}

  @Override
  public Spec spec() {
    return Spec.of("zookeeper", Networks.COMPLETE)
        .summary("Nodes adopt the best vote that they hear; a majority acknowledges the winner")
        .leadership(Leadership.PER_TERM)
        .knows(Knowledge.SIZE, Knowledge.NEIGHBOURS)
        .survives(Fault.REORDERING, Fault.DUPLICATE, Fault.LOSS, Fault.CRASH, Fault.RECOVERY)
        .parameter("tick", 200)
        .parameter("finalize", 200)
        .parameter("limit", 400)
        .parameter("epochs", 1)
        .parameter("logs", 1)
        .build();
  }

  @Override
  public State initial(Node self) {
    return fresh(0, 0, new Vote(0, -1, self.id()));
  }

  @Override
  public State restart(Node self, State state) {
    return fresh(state.accepted(), state.accepted(), state.own());
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    Vote own = state.own();
    if (own.zxid() < 0) {
      int epoch = out.choose(Math.toIntExact(self.parameter("epochs")));
      own = new Vote(epoch, out.choose(Math.toIntExact(self.parameter("logs"))), self.id());
    }
    return propose(self, fresh(state.term() + 1, state.accepted(), own), own, out);
  }

  @Override
  public State timeout(Node self, State state, String name, Outbox<Message> out) {
    if (state.role() == Role.LOOKING) {
      out.sendAll(new Notification(state.term(), state.proposal()));
      return await(self, state, out);
    } else if (state.role() == Role.FINALIZING) {
      return decide(self, state, state.term(), state.proposal().id(), out);
    } else if (state.role() == Role.LEADING && state.backers().isEmpty()) {
      return ping(self, state, out);
    }
    return start(self, state, out);
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    long sender = self.neighbour(port);
    if (state.own().zxid() < 0) {
      return state;
    } else if (message instanceof Notification notification && state.looking()) {
      return consider(self, state, port, notification, out);
    } else if (message instanceof Notification late && state.role() == Role.ELECTED) {
      // The sender may have missed a vote, which a node that has decided does not repeat.
      if (late.round() == state.term()) {
        out.send(port, new Won(state.term()));
      }
    } else if (message instanceof Won won && state.looking() && won.round() == state.term()) {
      return decide(self, state, won.round(), sender, out);
    } else if (message instanceof Ack ack && ack.round() == state.term()) {
      if (state.looking()) {
        // The sender has seen a majority for this node.
        return state.proposal().id() == self.id()
            ? count(self, decide(self, state, state.term(), self.id(), out), sender, out)
            : state;
      }
      return count(self, state, sender, out);
    } else if (message instanceof Ping ping
        && (state.looking()
            ? ping.round() >= state.accepted()
            : ping.round() == state.term() && state.leader().equals(OptionalLong.of(sender)))) {
      return decide(self, state, ping.round(), sender, out);
    }
    return state;
  }

  /** The order of votes: by epoch, then by zxid, then by id. */
  protected boolean beats(Node self, Vote one, Vote other) {
    return one.epoch() != other.epoch()
        ? one.epoch() > other.epoch()
        : one.zxid() != other.zxid() ? one.zxid() > other.zxid() : one.id() > other.id();
  }

  private State consider(
      Node self, State before, int port, Notification heard, Outbox<Message> out) {
    State state = before;
    if (heard.round() < state.term()) {
      out.send(port, new Notification(state.term(), state.proposal()));
      return state;
    } else if (heard.round() > state.term()) {
      Vote best = beats(self, heard.vote(), state.own()) ? heard.vote() : state.own();
      state = propose(self, fresh(heard.round(), state.accepted(), state.own()), best, out);
    } else if (beats(self, heard.vote(), state.proposal())) {
      state = propose(self, state, heard.vote(), out);
    }
    return heard.vote().equals(state.proposal())
        ? count(self, state, self.neighbour(port), out)
        : state;
  }

  private State propose(Node self, State state, Vote vote, Outbox<Message> out) {
    out.sendAll(new Notification(state.term(), vote));
    return canvass(self, state.with(Role.LOOKING, vote, Set.of()), out);
  }

  /** Leaves the election, and accepts the winner's epoch. */
  private State decide(Node self, State state, long epoch, long winner, Outbox<Message> out) {
    Vote own = state.own();
    if (winner == self.id()) {
      OptionalLong none = OptionalLong.empty();
      return canvass(self, new State(epoch, epoch, own, Role.ELECTED, own, Set.of(), none), out);
    }
    for (int port = 0; port < self.ports(); port++) {
      if (self.neighbour(port) == winner) {
        out.send(port, new Ack(epoch));
      }
    }
    OptionalLong leader = OptionalLong.of(winner);
    return await(self, new State(epoch, epoch, own, Role.FOLLOWING, own, Set.of(), leader), out);
  }

  /** A leader must hear from a majority again in every tick. */
  private State ping(Node self, State state, Outbox<Message> out) {
    out.sendAll(new Ping(state.term()));
    OptionalLong leader = OptionalLong.of(self.id());
    Vote own = state.own();
    return canvass(
        self, new State(state.term(), state.term(), own, Role.LEADING, own, Set.of(), leader), out);
  }

  /** Begins to count a majority, with the node itself. */
  private State canvass(Node self, State state, Outbox<Message> out) {
    State counting = state.with(state.role(), state.proposal(), Set.of(self.id()));
    return count(self, await(self, counting, out), self.id(), out);
  }

  /** The backers are forgotten once they are a majority, and no more are counted. */
  private State count(Node self, State state, long backer, Outbox<Message> out) {
    if (state.backers().isEmpty()) {
      return state;
    }
    Set<Long> backers = new HashSet<>(state.backers());
    backers.add(backer);
    if (2 * backers.size() <= self.size()) {
      return state.with(state.role(), state.proposal(), Set.copyOf(backers));
    }
    return switch (state.role()) {
      case LOOKING -> await(self, state.with(Role.FINALIZING, state.proposal(), Set.of()), out);
      case ELECTED -> ping(self, state, out);
      default -> state.with(state.role(), state.proposal(), Set.of());
    };
  }

  private static State await(Node self, State state, Outbox<Message> out) {
    String wait =
        switch (state.role()) {
          case LOOKING, LEADING -> "tick";
          case FINALIZING -> "finalize";
          case FOLLOWING, ELECTED -> "limit";
        };
    out.set("wait", self.parameter(wait));
    return state;
  }

  private static State fresh(long round, long accepted, Vote own) {
    return new State(round, accepted, own, Role.LOOKING, own, Set.of(), OptionalLong.empty());
  }
}
