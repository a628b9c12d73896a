package hustings.verify.wrong;

import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;

/** A right algorithm, for a test to override one handler with a mistake. */
public class Altered<S extends NodeState, M> implements Algorithm<S, M> {
  private final Algorithm<S, M> right;

  public Altered(Algorithm<S, M> right) {
    this.right = right;
  }

  @Override
  public Spec spec() {
    return right.spec().variant("wrong-" + right.spec().name()).flaw("altered by a test").build();
  }

  @Override
  public S initial(Node self) {
    return right.initial(self);
  }

  @Override
  public S start(Node self, S state, Outbox<M> out) {
    return right.start(self, state, out);
  }

  @Override
  public S receive(Node self, S state, int port, M message, Outbox<M> out) {
    return right.receive(self, state, port, message, out);
  }

  @Override
  public S linkDown(Node self, S state, int port, Outbox<M> out) {
    return right.linkDown(self, state, port, out);
  }

  @Override
  public S linkUp(Node self, S state, int port, Outbox<M> out) {
    return right.linkUp(self, state, port, out);
  }

  @Override
  public S timeout(Node self, S state, String name, Outbox<M> out) {
    return right.timeout(self, state, name, out);
  }

  @Override
  public S round(Node self, S state, Outbox<M> out) {
    return right.round(self, state, out);
  }
}
