package hustings.model.algorithms;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Knowledge;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.OptionalLong;

/**
 * Garcia-Molina, <i>Elections in a Distributed Computing System</i>, as Al-Refai and Alraba'nah
 * describe it, with a second timer in case the node that answered crashes.
 *
 * <p>On a complete graph, a node challenges all larger ids and leads if none answers in time. It is
 * right only while timeouts outlast messages. Even the largest node waits out its timer, so that
 * its announcement cannot race that of a node which took over while it was down. Two timers can
 * still run out together, so a node ignores a coordinator below the leader that it holds.
 */
public final class Bully implements Algorithm<Bully.State, Bully.Message> {
  private static final String ANSWER = "answer";
  private static final String VICTORY = "victory";
  private static final long ANSWER_DELAY = 100;
  private static final long VICTORY_DELAY = 300;

  public enum Phase {
    IDLE,
    /** Waiting for an answer from a larger id. */
    CHALLENGING,
    /** Answered, and waiting for the winner's announcement. */
    OUTRANKED
  }

  public record State(Phase phase, OptionalLong leader) implements NodeState {
    @Override
    public boolean candidate() {
      return phase == Phase.CHALLENGING;
    }
  }

  public sealed interface Message {}

  public record Election() implements Message {}

  public record Answer() implements Message {}

  public record Coordinator(long id) implements Message {}

  @Override
  public Spec spec() {
    return Spec.of("bully", Networks.COMPLETE)
        .summary("A node challenges all larger ids, and leads if none answers in time")
        .eventual()
        .knows(Knowledge.NEIGHBOURS)
        .survives(Fault.REORDERING, Fault.DUPLICATE, Fault.CRASH, Fault.RECOVERY)
        .bound(
            "2N^2 (2 faults + 1)",
            (graph, starters, faults) -> 2L * graph.nodes() * graph.nodes() * (2 * faults + 1))
        .build();
  }

  @Override
  public State initial(Node self) {
    return new State(Phase.IDLE, OptionalLong.empty());
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    for (int port = 0; port < self.ports(); port++) {
      if (self.neighbour(port) > self.id()) {
        out.send(port, new Election());
      }
    }
    out.set(ANSWER, ANSWER_DELAY);
    return new State(Phase.CHALLENGING, OptionalLong.empty());
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    if (message instanceof Election) {
      out.send(port, new Answer());
      return state.phase() == Phase.IDLE ? start(self, state, out) : state;
    } else if (message instanceof Answer && state.phase() == Phase.CHALLENGING) {
      out.cancel(ANSWER);
      out.set(VICTORY, VICTORY_DELAY);
      return new State(Phase.OUTRANKED, OptionalLong.empty());
    } else if (message instanceof Coordinator coordinator
        && coordinator.id() >= state.leader().orElse(0)) {
      out.cancel(ANSWER);
      out.cancel(VICTORY);
      return new State(Phase.IDLE, OptionalLong.of(coordinator.id()));
    }
    return state;
  }

  @Override
  public State timeout(Node self, State state, String name, Outbox<Message> out) {
    if (name.equals(VICTORY)) {
      return start(self, state, out);
    }
    for (int port = 0; port < self.ports(); port++) {
      if (self.neighbour(port) < self.id()) {
        out.send(port, new Coordinator(self.id()));
      }
    }
    return new State(Phase.IDLE, OptionalLong.of(self.id()));
  }

  @Override
  public State linkDown(Node self, State state, int port, Outbox<Message> out) {
    boolean lostLeader = state.leader().equals(OptionalLong.of(self.neighbour(port)));
    return lostLeader ? start(self, state, out) : state;
  }
}
