package hustings.verify.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.algorithms.Algorithms;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.topology.Topologies;
import hustings.verify.Verdict;
import hustings.verify.sweep.IdOrders;
import org.junit.jupiter.api.Test;

class SimulatorTest {
  @Test
  void everyRunReplays() {
    for (int seed = 0; seed < 300; seed++) {
      Conditions conditions = Conditions.DEFAULT.with(new Budget(0, seed % 3, 0, 0, 0));
      Configuration ring =
          new Configuration(
              Algorithms.named("chang-roberts"),
              Topologies.ring(6),
              IdOrders.sparse(6, seed),
              seed % 2 == 0 ? conditions : conditions.unordered());
      Run run =
          new Simulator(ring)
              .schedule(seed < 100 ? Schedule.lockstep(seed) : Schedule.skewed(seed))
              .traced()
              .run();
      assertThat(run.verdict()).as(run.toString()).isEqualTo(Verdict.PASSED);
    }
  }
}
