import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.Collections;
import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;

/**
 * On a complete graph, every node tells all the others its id, and takes the largest once it has
 * heard from them all.
 *
 * <pre>./hustings check examples/algorithm/Census.java --topology complete:1..3 --ids all</pre>
 */
public final class Census implements Algorithm<Census.State, Census.Present> {
  /** The ids that a node knows, its own included. It is asleep while it knows none. */
  public record State(Set<Long> known, OptionalLong leader) implements NodeState {}

  public record Present(long id) {}

  @Override
  public Spec spec() {
    return Spec.of("census", Networks.COMPLETE)
        .summary("Everyone tells everyone its id")
        .survives(Fault.REORDERING, Fault.DUPLICATE)
        .bound("N(N-1)", (graph, starters, faults) -> graph.nodes() * (graph.nodes() - 1L))
        .build();
  }

  @Override
  public State initial(Node self) {
    return new State(Set.of(), OptionalLong.empty());
  }

  @Override
  public State start(Node self, State state, Outbox<Present> out) {
    out.sendAll(new Present(self.id()));
    return learn(self, state, self.id());
  }

  @Override
  public State receive(Node self, State state, int port, Present message, Outbox<Present> out) {
    State awake = state.known().isEmpty() ? start(self, state, out) : state;
    return learn(self, awake, message.id());
  }

  private static State learn(Node self, State state, long id) {
    // A set and not a count, so that a duplicate changes nothing.
    Set<Long> known = new HashSet<>(state.known());
    known.add(id);
    boolean complete = known.size() == self.ports() + 1;
    return new State(
        Set.copyOf(known),
        complete ? OptionalLong.of(Collections.max(known)) : OptionalLong.empty());
  }
}
