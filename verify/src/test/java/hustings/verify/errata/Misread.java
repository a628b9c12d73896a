package hustings.verify.errata;

import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;

/** A correct algorithm with a wrong handler for messages in place of its own. */
public record Misread<S extends NodeState, M>(
    Algorithm<S, M> correct, String flaw, Receiver<S, M> receiver) implements Algorithm<S, M> {

  public interface Receiver<S, M> {
    S receive(Node self, S state, int port, M message, Outbox<M> out);
  }

  @Override
  public Spec spec() {
    return correct.spec().variant(correct.spec().name() + "-misread").flaw(flaw).build();
  }

  @Override
  public S initial(Node self) {
    return correct.initial(self);
  }

  @Override
  public S start(Node self, S state, Outbox<M> out) {
    return correct.start(self, state, out);
  }

  @Override
  public S receive(Node self, S state, int port, M message, Outbox<M> out) {
    return receiver.receive(self, state, port, message, out);
  }
}
