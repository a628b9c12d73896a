package hustings.model.algorithms;

import static hustings.model.Node.SUCCESSOR;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;

/**
 * Le Lann, <i>Distributed Systems: Towards a Formal Approach</i>, as Al-Refai and Alraba'nah
 * describe it, with an announcement added so that every node learns the result.
 *
 * <p>A starter's message goes round a one-way ring and collects every id. When it is back, the
 * starter elects the largest. Messages grow to N ids.
 */
public final class LeLannList implements Algorithm<LeLannList.State, LeLannList.Message> {
  public record State(OptionalLong leader) implements NodeState {}

  public sealed interface Message {}

  /** The ids so far, the starter's first. */
  public record Election(List<Long> ids) implements Message {}

  public record Elected(long id) implements Message {}

  @Override
  public Spec spec() {
    return Spec.of("lelann-list", Networks.ONE_WAY_RING)
        .summary("Every starter's message goes round and collects all the ids")
        .survives(Fault.REORDERING, Fault.DUPLICATE)
        .bound("N(starters + 1)", (ring, starters, faults) -> ring.nodes() * (starters + 1))
        .build();
  }

  @Override
  public State initial(Node self) {
    return new State(OptionalLong.empty());
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    out.send(SUCCESSOR, new Election(List.of(self.id())));
    return state;
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    if (message instanceof Election election) {
      if (election.ids().get(0) == self.id()) {
        return announce(state, Collections.max(election.ids()), out);
      }
      List<Long> ids = new ArrayList<>(election.ids());
      ids.add(self.id());
      out.send(SUCCESSOR, new Election(List.copyOf(ids)));
    }
    return message instanceof Elected elected ? announce(state, elected.id(), out) : state;
  }

  /** Each node passes the result on once, so the starters' announcements share one lap. */
  private static State announce(State state, long leader, Outbox<Message> out) {
    if (state.leader().isPresent()) {
      return state;
    }
    out.send(SUCCESSOR, new Elected(leader));
    return new State(OptionalLong.of(leader));
  }
}
