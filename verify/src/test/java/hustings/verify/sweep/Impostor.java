package hustings.verify.sweep;

import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.network.Input;
import hustings.verify.trace.ExternalAlgorithm;
import java.util.OptionalLong;

/** Takes another algorithm's name and promises, and does nothing. */
record Impostor(Spec spec) implements ExternalAlgorithm<Impostor.Idle, Object> {
  record Idle(OptionalLong leader) implements NodeState {}

  @Override
  public Idle initial(Node self) {
    return new Idle(OptionalLong.empty());
  }

  @Override
  public Idle react(Node self, Idle state, Input input, Outbox<Object> out) {
    return state;
  }
}
