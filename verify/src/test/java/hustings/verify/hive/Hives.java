package hustings.verify.hive;

import hustings.model.Algorithm;
import hustings.model.algorithms.Hive;
import hustings.model.algorithms.HiveTolerant;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Starters;
import hustings.model.topology.Coordinates;
import hustings.model.topology.Topology;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Simulator;
import hustings.verify.sweep.IdOrders;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Set-up that the hive tests share. */
final class Hives {
  static final Hive HIVE = new Hive(Hive.Version.REPAIRED);
  static final Hive PUBLISHED = new Hive(Hive.Version.PUBLISHED);
  static final HiveTolerant TOLERANT = new HiveTolerant();

  private Hives() {}

  static Configuration configure(Algorithm<?, ?> algorithm, Topology hive, Conditions conditions) {
    return new Configuration(algorithm, hive, IdOrders.sparse(hive.nodes(), 1), conditions);
  }

  static Configuration withLargestAt(
      int node, Algorithm<?, ?> algorithm, Topology hive, Conditions conditions) {
    long[] ids = LongStream.range(0, hive.nodes()).toArray();
    ids[node] = hive.nodes();
    return new Configuration(algorithm, hive, ids, conditions);
  }

  static Run lockstep(Algorithm<?, ?> algorithm, Topology hive, Starters starters) {
    return new Simulator(configure(algorithm, hive, Conditions.DEFAULT.with(starters))).run();
  }

  static List<Run> fromEachStarter(Algorithm<?, ?> algorithm, Topology hive) {
    return IntStream.range(0, hive.nodes())
        .mapToObj(node -> lockstep(algorithm, hive, Starters.of(node)))
        .toList();
  }

  static int node(Topology hive, int x, int y, int z, int v) {
    return hive.lattice().orElseThrow().nodes().indexOf(new Coordinates(x, y, z, v));
  }

  /** No fault, then each link down, then each node crashed. */
  static List<Damage> singleFaults(Topology hive) {
    return Stream.of(
            Stream.of(Damage.NONE),
            IntStream.range(0, hive.links().size()).mapToObj(Damage::downLink),
            IntStream.range(0, hive.nodes()).mapToObj(Damage::crashedNode))
        .flatMap(faults -> faults)
        .toList();
  }
}
