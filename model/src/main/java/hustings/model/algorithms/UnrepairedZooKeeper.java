package hustings.model.algorithms;

import hustings.model.Node;
import hustings.model.Outbox;

/** {@link ZooKeeper} as stored traces may have run it: a winner answers no notification. */
final class UnrepairedZooKeeper extends ZooKeeper {
  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    return message instanceof Notification && !state.looking()
        ? state
        : super.receive(self, state, port, message, out);
  }
}
