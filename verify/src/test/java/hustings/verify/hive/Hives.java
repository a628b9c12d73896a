package hustings.verify.hive;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.algorithms.Hive;
import hustings.model.algorithms.HiveTolerant;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Property;
import hustings.model.network.Starters;
import hustings.model.topology.Coordinates;
import hustings.model.topology.Topology;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.explore.Explorer;
import hustings.verify.prove.Prover;
import hustings.verify.scope.IdOrders;
import hustings.verify.simulate.Hunter;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Simulator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Set-up that the hive tests share. */
final class Hives {
  static final Hive HIVE = new Hive(Hive.Version.REPAIRED);
  static final Hive PUBLISHED = new Hive(Hive.Version.PUBLISHED);
  static final HiveTolerant TOLERANT = new HiveTolerant();

  private static final Limits LIMITS = Limits.none().withThreads(1);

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

  static Result prove(Configuration configuration) {
    return new Prover().check(configuration, LIMITS);
  }

  static Result explore(Configuration configuration) {
    return new Explorer().check(configuration, LIMITS);
  }

  static Result hunt(Configuration configuration) {
    return new Hunter().check(configuration, LIMITS);
  }

  static void assertHolds(Result result) {
    assertThat(result.verdict())
        .as("%s: %s", result.scope(), result.reason())
        .isEqualTo(Verdict.HOLDS);
  }

  static void assertBreaks(Result result, Property property) {
    assertThat(result.verdict()).as(result.scope()).isEqualTo(Verdict.VIOLATED);
    assertThat(result.violation().property()).isEqualTo(property);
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
