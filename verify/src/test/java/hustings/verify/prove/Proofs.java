package hustings.verify.prove;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.algorithms.Hive;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.scope.IdOrders;

/** Runs the prover, and says what to demand of its results. */
final class Proofs {
  static final Limits LIMITS = Limits.none().withThreads(1);
  static final Topology PAIR = Topologies.path(2);

  private Proofs() {}

  static Result prove(Configuration configuration) {
    return new Prover().check(configuration, LIMITS);
  }

  static void assertProved(Configuration configuration) {
    Result result = prove(configuration);
    assertThat(result.verdict()).as(result.reason()).isEqualTo(Verdict.HOLDS);
  }

  static void assertOpen(Result result, String... words) {
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.reason()).contains(words);
  }

  static void assertOpen(Sketch.Handler handler, String... words) {
    assertOpen(prove(new Sketch(handler).on(PAIR)), words);
  }

  static Configuration hive(int size) {
    Topology hive = Topologies.hive(size);
    return new Configuration(
        new Hive(Hive.Version.REPAIRED),
        hive,
        IdOrders.sparse(hive.nodes(), 1),
        Conditions.DEFAULT);
  }
}
