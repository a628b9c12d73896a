package hustings.model.algorithms;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.Winner;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * Van Leeuwen and Tan, <i>An Improved Upperbound for Distributed Election in Bidirectional Rings of
 * Processors</i>, reconstructed from Saraswat's summary.
 *
 * <p>On a two-way ring with no shared orientation, large ids chase small ones. A chase that meets a
 * larger value is turned back one phase higher. The value that meets itself wins; it need not be
 * the maximum.
 */
public final class VanLeeuwenTan implements Algorithm<VanLeeuwenTan.State, VanLeeuwenTan.Message> {
  public enum Version {
    REPAIRED,
    /**
     * Our reading of the text: no tie-break, and the node that concludes takes itself as leader.
     */
    PUBLISHED,
    /** A chase that carries the node's own id concludes. It gives the paper's Table III. */
    SHORTCUT
  }

  public sealed interface Message {}

  public record Hello(long id) implements Message {}

  public record Chase(long value, int phase) implements Message {}

  public record Elected(long id) implements Message {}

  /** A message that came before both hellos had. */
  public record Held(int port, Message message) {}

  public sealed interface State extends NodeState {
    @Override
    default OptionalLong leader() {
      return OptionalLong.empty();
    }
  }

  public record Asleep() implements State {}

  /** Waiting for the ids on ports 0 and 1. */
  public record Greeting(OptionalLong left, OptionalLong right, List<Held> held) implements State {}

  /** Phase 0 is before the node's first chase; value and direction mean nothing until then. */
  public record Chasing(long left, long right, int phase, long value, int direction)
      implements State {}

  public record Decided(OptionalLong leader) implements State {}

  private final Version version;

  public VanLeeuwenTan(Version version) {
    this.version = version;
  }

  @Override
  public Spec spec() {
    Spec repaired =
        Spec.of("van-leeuwen-tan", Networks.RING)
            .summary("Large ids chase small ones both ways round, in phases")
            .winner(Winner.ANY)
            .survives(Fault.REORDERING)
            .bound("1.44 N log2 N + 4N", (ring, starters, faults) -> bound(ring.nodes()))
            .build();
    return switch (version) {
      case REPAIRED -> repaired;
      case PUBLISHED ->
          repaired
              .variant("van-leeuwen-tan-published")
              .flaw("two leaders when chases cross")
              .build();
      case SHORTCUT ->
          repaired
              .variant("van-leeuwen-tan-shortcut")
              .flaw("two leaders on rings of 8 or more")
              .build();
    };
  }

  private static long bound(long nodes) {
    return (long) (1.44 * nodes * Math.log((double) nodes) / Math.log(2)) + 4 * nodes;
  }

  @Override
  public State initial(Node self) {
    return new Asleep();
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    out.sendAll(new Hello(self.id()));
    return new Greeting(OptionalLong.empty(), OptionalLong.empty(), List.of());
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    if (state instanceof Asleep) {
      return receive(self, start(self, state, out), port, message, out);
    } else if (state instanceof Greeting greeting) {
      return greet(self, greeting, port, message, out);
    } else if (state instanceof Chasing chasing && message instanceof Chase chase) {
      return meet(self, chasing, port, chase, out);
    } else if (state instanceof Chasing && message instanceof Elected elected) {
      return announce(elected.id(), port, out);
    }
    // The leader is known, or this is a second copy of a hello.
    return state;
  }

  private State greet(Node self, Greeting state, int port, Message message, Outbox<Message> out) {
    if (!(message instanceof Hello hello)) {
      List<Held> held = new ArrayList<>(state.held());
      held.add(new Held(port, message));
      return new Greeting(state.left(), state.right(), List.copyOf(held));
    }
    if ((port == 0 ? state.right() : state.left()).isEmpty()) {
      OptionalLong id = OptionalLong.of(hello.id());
      return new Greeting(
          port == 0 ? id : state.left(), port == 1 ? id : state.right(), state.held());
    }
    long left = port == 0 ? hello.id() : state.left().getAsLong();
    long right = port == 1 ? hello.id() : state.right().getAsLong();
    if (left == self.id()) {
      return new Decided(OptionalLong.of(self.id()));
    }
    Chasing observant = new Chasing(left, right, 0, 0, 0);
    State next =
        self.id() < Math.min(left, right)
            ? chase(observant, Math.max(left, right), 1, left < right ? 0 : 1, out)
            : observant;
    for (Held held : state.held()) {
      next = receive(self, next, held.port(), held.message(), out);
    }
    return next;
  }

  private State meet(Node self, Chasing state, int port, Chase chase, Outbox<Message> out) {
    if (chase.phase() < state.phase()) {
      return state;
    } else if (version == Version.SHORTCUT && chase.value() == self.id()) {
      return announce(chase.value(), port, out);
    } else if (chase.phase() > state.phase()) {
      return chase(state, chase.value(), chase.phase(), 1 - port, out);
    } else if (chase.value() < state.value()) {
      return chase(state, state.value(), chase.phase() + 1, port, out);
    } else if (chase.value() > state.value()) {
      return state;
    } else if (version == Version.PUBLISHED) {
      return announce(self.id(), port, out);
    }
    // Two equal chases crossed on this link, so both its ends are here. Only the larger concludes.
    boolean losesTieBreak =
        port == state.direction() && self.id() < (port == 0 ? state.left() : state.right());
    return losesTieBreak ? state : announce(chase.value(), port, out);
  }

  private static State chase(Chasing state, long value, int phase, int port, Outbox<Message> out) {
    out.send(port, new Chase(value, phase));
    return new Chasing(state.left(), state.right(), phase, value, port);
  }

  private static State announce(long leader, int arrivedOn, Outbox<Message> out) {
    out.send(1 - arrivedOn, new Elected(leader));
    return new Decided(OptionalLong.of(leader));
  }
}
