package hustings.verify.conformance;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.OptionalLong;

/**
 * A node alone on its ring tosses for how many timeouts to sit out, and tells nobody. It then
 * leads, and says so for ever, after delays from a range.
 */
public record Patient(int outcomes, long longest) implements Algorithm<Patient.State, String> {
  public record State(int waits, OptionalLong leader) implements NodeState {}

  public Patient(int outcomes) {
    this(outcomes, 300);
  }

  @Override
  public Spec spec() {
    return Spec.of("patient", Networks.ONE_WAY_RING).build();
  }

  @Override
  public State initial(Node self) {
    return new State(0, OptionalLong.empty());
  }

  @Override
  public State start(Node self, State state, Outbox<String> out) {
    out.set("wait", 150, longest);
    return new State(out.choose(outcomes), OptionalLong.empty());
  }

  @Override
  public State receive(Node self, State state, int port, String message, Outbox<String> out) {
    return state;
  }

  @Override
  public State timeout(Node self, State state, String name, Outbox<String> out) {
    out.set("wait", 150, longest);
    if (state.leader().isPresent()) {
      out.send(Node.SUCCESSOR, "alive");
    }
    return state.waits() > 0
        ? new State(state.waits() - 1, state.leader())
        : new State(0, OptionalLong.of(self.id()));
  }
}
