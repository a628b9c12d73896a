package hustings.model.network;

import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * An algorithm that does what a test tells it: each handler call runs the next {@link Move}, or
 * nothing. It is not deterministic, so it is only for applying events one by one.
 */
final class Puppet implements Algorithm<Puppet.State, Object>, Opaque {
  record State(OptionalLong leader, boolean candidate, long term) implements NodeState {
    State(OptionalLong leader, boolean candidate) {
      this(leader, candidate, 0);
    }
  }

  interface Move {
    State run(Node self, State state, Outbox<Object> out);
  }

  static final Move NOTHING = (self, state, out) -> state;

  private final Spec spec;
  Move move = NOTHING;
  String lastInput = "";
  OptionalLong oldLeader = OptionalLong.empty();
  List<Requirement<State>> properties = List.of();

  Puppet(Spec.Builder spec) {
    this.spec = spec.build();
  }

  static Move sends(int port, String... messages) {
    return (self, state, out) -> {
      List.of(messages).forEach(message -> out.send(port, message));
      return state;
    };
  }

  static Move holds(long leader) {
    return (self, state, out) -> new State(OptionalLong.of(leader), false);
  }

  static Move holds(long leader, long term) {
    return (self, state, out) -> new State(OptionalLong.of(leader), false, term);
  }

  static Move does(Consumer<Outbox<Object>> action) {
    return (self, state, out) -> {
      action.accept(out);
      return state;
    };
  }

  @Override
  public Spec spec() {
    return spec;
  }

  @Override
  public List<Requirement<State>> properties() {
    return properties;
  }

  @Override
  public State initial(Node self) {
    return new State(oldLeader, false);
  }

  private State on(String input, Node self, State state, Outbox<Object> out) {
    lastInput = input;
    return move.run(self, state, out);
  }

  @Override
  public State start(Node self, State state, Outbox<Object> out) {
    return on("start", self, state, out);
  }

  @Override
  public State receive(Node self, State state, int port, Object message, Outbox<Object> out) {
    return on(message + " on " + port, self, state, out);
  }

  @Override
  public State linkDown(Node self, State state, int port, Outbox<Object> out) {
    return on("down " + port, self, state, out);
  }

  @Override
  public State linkUp(Node self, State state, int port, Outbox<Object> out) {
    return on("up " + port, self, state, out);
  }

  @Override
  public State round(Node self, State state, Outbox<Object> out) {
    return on("round", self, state, out);
  }

  @Override
  public State timeout(Node self, State state, String name, Outbox<Object> out) {
    return on("timeout " + name, self, state, out);
  }
}
