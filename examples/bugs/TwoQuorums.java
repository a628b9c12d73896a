import hustings.model.Node;
import hustings.model.Nodes;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.algorithms.ZooKeeper;
import java.util.List;

/**
 * Our model of elastic/elasticsearch 2488, on ZooKeeper's election in place of Zen discovery. A
 * node that has a master also backs one that has lost touch with it, and so counts towards two
 * quorums. In the fix it backs nobody else while it has a master.
 */
public final class TwoQuorums extends ZooKeeper {
  @Override
  public Spec spec() {
    return super.spec().variant("two-quorums").parameter("fixed", 0).build();
  }

  /** Zen discovery had no terms to tell two masters apart. */
  @Override
  public List<Requirement<State>> properties() {
    return List.of(Requirement.always("one-master", nodes -> masters(nodes) <= 1));
  }

  private static long masters(Nodes<State> nodes) {
    return nodes.states().stream().filter(state -> state.role() == Role.LEADING).count();
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    if (self.parameter("fixed") == 0 && state.role() == Role.FOLLOWING) {
      if (message instanceof Notification rival && rival.round() > state.term()) {
        out.send(port, new Ack(rival.round()));
      } else if (message instanceof Ping rival && rival.round() > state.term()) {
        out.send(port, new Ack(rival.round()));
      }
    }
    return super.receive(self, state, port, message, out);
  }
}
