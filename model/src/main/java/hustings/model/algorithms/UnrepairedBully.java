package hustings.model.algorithms;

import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.Spec;

/** {@link Bully} as version 1 traces may have run it: a node believes every coordinator. */
final class UnrepairedBully implements Algorithm<Bully.State, Bully.Message> {
  private final Bully bully = new Bully();

  @Override
  public Spec spec() {
    return bully.spec();
  }

  @Override
  public Bully.State initial(Node self) {
    return bully.initial(self);
  }

  @Override
  public Bully.State start(Node self, Bully.State state, Outbox<Bully.Message> out) {
    return bully.start(self, state, out);
  }

  @Override
  public Bully.State receive(
      Node self, Bully.State state, int port, Bully.Message message, Outbox<Bully.Message> out) {
    return bully.receive(
        self,
        message instanceof Bully.Coordinator ? bully.initial(self) : state,
        port,
        message,
        out);
  }

  @Override
  public Bully.State timeout(Node self, Bully.State state, String name, Outbox<Bully.Message> out) {
    return bully.timeout(self, state, name, out);
  }

  @Override
  public Bully.State linkDown(Node self, Bully.State state, int port, Outbox<Bully.Message> out) {
    return bully.linkDown(self, state, port, out);
  }
}
