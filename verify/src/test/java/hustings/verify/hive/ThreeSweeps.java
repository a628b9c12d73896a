package hustings.verify.hive;

import static hustings.verify.hive.Hives.TOLERANT;

import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.algorithms.HiveTolerant.Message;
import hustings.model.algorithms.HiveTolerant.State;
import hustings.model.algorithms.HiveTolerant.Sweep;

/** The tolerant election with a last sweep that tells a node nothing. */
final class ThreeSweeps implements Algorithm<State, Message> {
  @Override
  public Spec spec() {
    return TOLERANT
        .spec()
        .variant("hive-three-sweeps")
        .flaw("A node that a fault cuts off from the summit can miss the largest id")
        .build();
  }

  @Override
  public State initial(Node self) {
    return TOLERANT.initial(self);
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    return TOLERANT.start(self, state, out);
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    boolean last = message instanceof Sweep sweep && sweep.number() == 4;
    return TOLERANT.receive(self, state, port, last ? new Sweep(4, self.id()) : message, out);
  }
}
