package hustings.model.algorithms;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.OptionalLong;

/**
 * Hirschberg and Sinclair, <i>Decentralized Extrema-Finding in Circular Configurations of
 * Processors</i>, in its textbook form, with an announcement.
 *
 * <p>On a two-way ring with no shared orientation, a node probes both ways, twice as far each time
 * that both probes are answered. A larger id swallows a probe, so only the largest gets round.
 */
public final class HirschbergSinclair
    implements Algorithm<HirschbergSinclair.State, HirschbergSinclair.Message> {
  /** The node's last probes went {@code reach} hops, or 0 if it has sent none. */
  public record State(boolean awake, int reach, boolean oneReplied, OptionalLong leader)
      implements NodeState {}

  public sealed interface Message {}

  /** It may still cross {@code hops} links, counting the one that it is on. */
  public record Probe(long id, int hops) implements Message {}

  public record Reply(long id) implements Message {}

  public record Elected(long id) implements Message {}

  @Override
  public Spec spec() {
    return Spec.of("hirschberg-sinclair", Networks.RING)
        .summary("Probes go both ways, twice as far in each phase")
        .survives(Fault.REORDERING, Fault.DUPLICATE)
        .bound("8N ceil(log2 N) + 5N", (ring, starters, faults) -> bound(ring.nodes()))
        .build();
  }

  private static long bound(int nodes) {
    int doublings = Integer.SIZE - Integer.numberOfLeadingZeros(nodes - 1);
    return nodes * (8L * doublings + 5);
  }

  @Override
  public State initial(Node self) {
    return new State(false, 0, false, OptionalLong.empty());
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    return probe(self, 1, out);
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    int onward = 1 - port;
    if (state.leader().isPresent()) {
      return state;
    } else if (message instanceof Elected elected) {
      return announce(elected.id(), onward, out);
    } else if (message instanceof Probe probe) {
      if (probe.id() == self.id()) {
        return announce(self.id(), onward, out);
      } else if (probe.id() < self.id()) {
        return state.awake() ? state : start(self, state, out);
      } else if (probe.hops() > 1) {
        out.send(onward, new Probe(probe.id(), probe.hops() - 1));
      } else {
        out.send(port, new Reply(probe.id()));
      }
    } else if (message instanceof Reply reply && reply.id() == self.id()) {
      return state.oneReplied()
          ? probe(self, 2 * state.reach(), out)
          : new State(true, state.reach(), true, state.leader());
    } else {
      out.send(onward, message);
    }
    return new State(true, state.reach(), state.oneReplied(), state.leader());
  }

  private static State probe(Node self, int reach, Outbox<Message> out) {
    out.sendAll(new Probe(self.id(), reach));
    return new State(true, reach, false, OptionalLong.empty());
  }

  private static State announce(long leader, int port, Outbox<Message> out) {
    out.send(port, new Elected(leader));
    return new State(true, 0, false, OptionalLong.of(leader));
  }
}
