package example;

import static hustings.model.Node.SUCCESSOR;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.OptionalLong;

/** Chang and Roberts' election, with states and messages of this project's own. */
public final class RingElection implements Algorithm<RingElection.State, RingElection.Message> {
  public enum Type {
    TOKEN,
    ELECTED
  }

  /** On the wire this is the same as the reference's messages: {"type":"token","id":9}. */
  public record Message(Type type, long id) {}

  public sealed interface State extends NodeState {
    @Override
    default OptionalLong leader() {
      return OptionalLong.empty();
    }
  }

  public record Asleep() implements State {}

  public record Waiting() implements State {}

  public record Following(OptionalLong leader) implements State {}

  @Override
  public Spec spec() {
    return Spec.of("ring-election", Networks.ONE_WAY_RING)
        .survives(Fault.REORDERING, Fault.DUPLICATE)
        .build();
  }

  @Override
  public State initial(Node self) {
    return new Asleep();
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    out.send(SUCCESSOR, new Message(Type.TOKEN, self.id()));
    return new Waiting();
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    boolean own = message.id() == self.id();
    if (message.type() == Type.ELECTED) {
      return own ? state : follow(message.id(), out);
    } else if (own) {
      return state instanceof Following ? state : follow(self.id(), out);
    } else if (message.id() > self.id()) {
      out.send(SUCCESSOR, message);
      return state instanceof Asleep ? new Waiting() : state;
    }
    return state instanceof Asleep ? start(self, state, out) : state;
  }

  private static State follow(long leader, Outbox<Message> out) {
    out.send(SUCCESSOR, new Message(Type.ELECTED, leader));
    return new Following(OptionalLong.of(leader));
  }
}
