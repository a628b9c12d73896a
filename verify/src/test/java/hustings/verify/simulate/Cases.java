package hustings.verify.simulate;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.networks.TopologySpecs;
import hustings.verify.scope.IdOrders;
import hustings.verify.trace.Trace;
import hustings.verify.wrong.WrongRings;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntUnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Configurations and schedules that the tests of this package share. */
final class Cases {
  static final Conditions ALL_START = Conditions.DEFAULT.with(Starters.ALL);

  private Cases() {}

  static Configuration of(String algorithm, String topology, Conditions conditions) {
    Topology network = TopologySpecs.parse(topology).get(0);
    return new Configuration(
        Algorithms.named(algorithm), network, IdOrders.sparse(network.nodes(), 1), conditions);
  }

  static Configuration ring(Algorithm<?, ?> algorithm, Conditions conditions, long... ids) {
    return new Configuration(algorithm, Topologies.ring(ids.length), ids, conditions);
  }

  static Configuration wrong(WrongRings.Mistake mistake) {
    return ring(new WrongRings(mistake), Conditions.DEFAULT, 1, 2, 3);
  }

  static List<Schedule> schedules(int seeds) {
    return LongStream.range(0, seeds)
        .boxed()
        .flatMap(s -> Stream.of(Schedule.lockstep(s), Schedule.random(s), Schedule.skewed(s)))
        .toList();
  }

  static long count(Trace trace, Class<? extends Event> type) {
    return trace.events().stream().filter(type::isInstance).count();
  }

  static Spec.Builder relay() {
    return Spec.of("relay", Networks.ONE_WAY_RING);
  }

  /** Never elects. It answers each number with so many copies of the next. */
  record Relay(Spec spec, int copies, IntUnaryOperator next)
      implements Algorithm<Relay.Idle, Integer> {
    record Idle() implements NodeState {
      @Override
      public OptionalLong leader() {
        return OptionalLong.empty();
      }
    }

    @Override
    public Idle initial(Node self) {
      return new Idle();
    }

    @Override
    public Idle start(Node self, Idle state, Outbox<Integer> out) {
      out.send(Node.SUCCESSOR, 0);
      return state;
    }

    @Override
    public Idle receive(Node self, Idle state, int port, Integer number, Outbox<Integer> out) {
      for (int copy = 0; copy < copies; copy++) {
        out.send(Node.SUCCESSOR, next.applyAsInt(number));
      }
      return state;
    }
  }
}
