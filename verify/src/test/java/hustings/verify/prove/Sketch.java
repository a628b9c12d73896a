package hustings.verify.prove;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.topology.Topology;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** An algorithm given as one handler, to which a start is the message {@link #START}. */
record Sketch(Spec spec, State first, Handler handler) implements Algorithm<Sketch.State, Object> {
  static final String START = "start";
  static final int NO_PORT = -1;
  static final State ASLEEP = undecided("asleep");

  interface Handler {
    State on(Node self, State state, int port, Object message, Outbox<Object> out);
  }

  record State(Object memory, OptionalLong leader, boolean candidate) implements NodeState {}

  Sketch(Spec spec, Handler handler) {
    this(spec, ASLEEP, handler);
  }

  Sketch(Handler handler) {
    this(anyGraph().build(), handler);
  }

  static Spec.Builder anyGraph() {
    return Spec.of("sketch", Networks.ANY);
  }

  static State undecided(Object memory) {
    return new State(memory, OptionalLong.empty(), false);
  }

  static State decided(long leader) {
    return new State("done", OptionalLong.of(leader), false);
  }

  /** Every node takes the given leader as it wakes, and wakes the others. */
  static Handler flood(long leader) {
    return (self, state, port, message, out) -> {
      if (state.equals(ASLEEP)) {
        out.sendAllExcept(port, "elected");
      }
      return decided(leader);
    };
  }

  /** Node i has id i. */
  Configuration on(Topology topology) {
    long[] ids = LongStream.range(0, topology.nodes()).toArray();
    return new Configuration(this, topology, ids, Conditions.DEFAULT);
  }

  @Override
  public State initial(Node self) {
    return first;
  }

  @Override
  public State start(Node self, State state, Outbox<Object> out) {
    return handler.on(self, state, NO_PORT, START, out);
  }

  @Override
  public State receive(Node self, State state, int port, Object message, Outbox<Object> out) {
    return handler.on(self, state, port, message, out);
  }
}
