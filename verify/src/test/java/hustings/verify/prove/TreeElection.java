package hustings.verify.prove;

import hustings.model.Algorithm;
import hustings.model.Knowledge;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Starters;
import hustings.model.topology.Topology;
import hustings.verify.networks.TopologySpecs;
import hustings.verify.scope.IdOrders;
import java.util.List;
import java.util.OptionalLong;
import java.util.SplittableRandom;

/**
 * Gathers the best id up a spanning tree and floods it, with a seeded slip that shows only at some
 * ports and in some orders of ids.
 *
 * @param where the cases of the slip, a bit for each port and order of three ids
 */
record TreeElection(Spec spec, TreeElection.Slip slip, int where, boolean smallest)
    implements Algorithm<TreeElection.State, TreeElection.Message> {
  /** It has {@code heard} from the children on some ports, a bit for each. */
  record State(boolean awake, int heard, long best, OptionalLong leader) implements NodeState {}

  record Message(Kind kind, long id) {}

  enum Kind {
    WAKE,
    BEST,
    ELECTED
  }

  enum Slip {
    NONE,
    KEEPS_ITS_OWN,
    TAKES_THE_NEW,
    DROPS,
    THROWS,
    BOUNCES,
    DECIDES,
    COUNTS_THE_FAILED
  }

  static Configuration generate(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Topology> graphs = TopologySpecs.parse("all-graphs:" + (seed % 3 == 0 ? "3..3" : "4..4"));
    Topology graph = graphs.get(random.nextInt(graphs.size()));
    Winner winner = List.of(Winner.MAX, Winner.MAX, Winner.MIN, Winner.ANY).get(random.nextInt(4));
    Spec.Builder spec =
        Spec.of("tree-" + seed, Networks.ANY)
            .winner(winner)
            .announces(random.nextInt(5) > 0)
            .knows(Knowledge.TREE, Knowledge.FAILED_LEADER);
    int node = random.nextInt(graph.nodes());
    Conditions conditions =
        switch (random.nextInt(5)) {
          case 0 -> Conditions.DEFAULT.with(Damage.failedLeader(node));
          case 1 -> Conditions.DEFAULT.with(Starters.of(node));
          default -> Conditions.DEFAULT;
        };
    Slip slip = Slip.values()[random.nextInt(Slip.values().length)];
    int some = random.nextInt();
    TreeElection election =
        new TreeElection(
            spec.build(),
            slip,
            some | random.nextInt(),
            winner == Winner.MIN || random.nextInt(20) == 0);
    return new Configuration(election, graph, IdOrders.sparse(graph.nodes(), 1), conditions);
  }

  @Override
  public State initial(Node self) {
    return new State(
        false,
        0,
        self.failed() && slip != Slip.COUNTS_THE_FAILED ? -1 : self.id(),
        OptionalLong.empty());
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    if (state.awake) {
      return state;
    }
    out.sendAll(new Message(Kind.WAKE, -1));
    return pass(self, new State(true, 0, state.best, state.leader), out);
  }

  @Override
  public State receive(Node self, State before, int port, Message message, Outbox<Message> out) {
    State state = start(self, before, out);
    if (state.leader.isPresent() || message.kind == Kind.WAKE) {
      return state;
    } else if (message.kind == Kind.ELECTED) {
      return decide(message.id, out);
    } else if ((state.heard >> port & 1) == 1) {
      return state;
    }
    int bit =
        9 * port
            + 3 * (1 + Integer.signum(Long.compare(message.id, state.best)))
            + 1
            + Integer.signum(Long.compare(message.id, self.id()));
    boolean better = message.id >= 0 && (state.best < 0 || smallest == (message.id < state.best));
    switch ((where >> bit & 1) == 1 ? slip : Slip.NONE) {
      case KEEPS_ITS_OWN -> better = false;
      case TAKES_THE_NEW -> better = true;
      case DROPS -> {
        return state;
      }
      case THROWS -> throw new IllegalStateException("a slip");
      case BOUNCES -> {
        out.send(port, message);
        return state;
      }
      case DECIDES -> {
        return decide(better ? message.id : state.best, out);
      }
      default -> {}
    }
    return pass(
        self,
        new State(true, state.heard | 1 << port, better ? message.id : state.best, state.leader),
        out);
  }

  private static State pass(Node self, State state, Outbox<Message> out) {
    if (Integer.bitCount(state.heard) != self.children().size()) {
      return state;
    } else if (self.parent().isEmpty()) {
      return decide(state.best, out);
    }
    out.send(self.parent().getAsInt(), new Message(Kind.BEST, state.best));
    return state;
  }

  private static State decide(long leader, Outbox<Message> out) {
    out.sendAll(new Message(Kind.ELECTED, leader));
    return new State(true, 0, -1, OptionalLong.of(leader));
  }
}
