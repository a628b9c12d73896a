package hustings.model.algorithms;

import static hustings.model.Node.SUCCESSOR;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.OptionalLong;

/**
 * Peterson, <i>An O(n log n) Unidirectional Algorithm for the Circular Extrema Problem</i>, in its
 * textbook form, with an announcement.
 *
 * <p>On a one-way FIFO ring, each active node learns the values of the two active nodes before it.
 * If the nearer is the largest of the three, the node takes it over; otherwise it only relays from
 * then on. Each phase at least halves the active nodes, and the last value left is the maximum.
 */
public final class Peterson implements Algorithm<Peterson.State, Peterson.Message> {
  public sealed interface State extends NodeState {
    @Override
    default OptionalLong leader() {
      return OptionalLong.empty();
    }
  }

  public record Asleep() implements State {}

  /** Standing for {@code value}; {@code nearer} is this phase's first message, once it has come. */
  public record Active(long value, OptionalLong nearer) implements State {}

  public record Relay() implements State {}

  public record Decided(OptionalLong leader) implements State {}

  public sealed interface Message {
    long id();
  }

  public record First(long id) implements Message {}

  public record Second(long id) implements Message {}

  public record Elected(long id) implements Message {}

  @Override
  public Spec spec() {
    return Spec.of("peterson", Networks.ONE_WAY_RING)
        .summary("In each phase, only values larger than both active neighbours' go on")
        .bound("2N floor(log2 N) + 2N", (ring, starters, faults) -> bound(ring.nodes()))
        .build();
  }

  private static long bound(int nodes) {
    int halvings = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(nodes);
    return 2L * nodes * (halvings + 1);
  }

  @Override
  public State initial(Node self) {
    return new Asleep();
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    return stand(self.id(), out);
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    if (state instanceof Asleep) {
      return receive(self, start(self, state, out), port, message, out);
    } else if (state instanceof Decided) {
      return state;
    } else if (message instanceof Elected) {
      return announce(message.id(), out);
    } else if (state instanceof Active active) {
      return compete(active, message, out);
    }
    out.send(SUCCESSOR, message);
    return state;
  }

  private static State compete(Active state, Message message, Outbox<Message> out) {
    if (message instanceof Second) {
      long nearer = state.nearer().orElseThrow();
      return nearer > Math.max(state.value(), message.id()) ? stand(nearer, out) : new Relay();
    } else if (message.id() == state.value()) {
      return announce(state.value(), out);
    }
    out.send(SUCCESSOR, new Second(message.id()));
    return new Active(state.value(), OptionalLong.of(message.id()));
  }

  private static State stand(long value, Outbox<Message> out) {
    out.send(SUCCESSOR, new First(value));
    return new Active(value, OptionalLong.empty());
  }

  private static State announce(long leader, Outbox<Message> out) {
    out.send(SUCCESSOR, new Elected(leader));
    return new Decided(OptionalLong.of(leader));
  }
}
