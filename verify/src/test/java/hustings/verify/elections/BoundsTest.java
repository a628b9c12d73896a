package hustings.verify.elections;

import static hustings.verify.elections.Checks.faults;
import static hustings.verify.elections.Checks.one;
import static hustings.verify.elections.Checks.sweep;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Bound;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Outcome;
import hustings.model.network.Rules;
import hustings.model.network.Snapshot;
import hustings.model.network.Starters;
import hustings.model.network.World;
import hustings.verify.Verdict;
import hustings.verify.networks.TopologySpecs;
import hustings.verify.scope.IdOrders;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Simulator;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The declared bounds, which the exhaustive search does not check by itself. */
class BoundsTest {
  private record Point(Snapshot state, long starts, long faults) {}

  /** A bound is tight if some execution reaches it exactly. */
  @ParameterizedTest
  @CsvSource({
    "lelann, ring:1..4, 0, 0, true",
    "lelann-list, ring:1..4, 0, 0, true",
    "chang-roberts, ring:1..4, 0, 0, true",
    "peterson, ring:1..4, 0, 0, true",
    "hirschberg-sinclair, ring:1..3, 0, 0, false",
    "van-leeuwen-tan, ring:1..4, 0, 0, false",
    "tree, all-graphs:3..3, 0, 0, true",
    "echo, all-graphs:3..3, 0, 0, false",
    "bully, complete:1..3, 0, 0, false",
    "bully, complete:2, 2, 0, false",
    "manet, all-graphs:2..2, 1, 1, false",
    "manet, ring:3, 0, 0, false"
  })
  void noScheduleOfASmallNetworkPassesTheBound(
      String name, String networks, int restarts, int changes, boolean tight) {
    long most = Long.MIN_VALUE;
    for (Configuration configuration :
        sweep(Algorithms.named(name), networks, faults(restarts, restarts, changes))) {
      most = Math.max(most, excess(World.initial(configuration), 0, 0, new HashMap<>()));
    }
    assertThat(most).isBetween(tight ? 0 : -1_000L, 0L);
  }

  /** The most by which the messages still to be sent pass the bound, over runs with a start. */
  private static long excess(World world, long starts, long faults, Map<Point, Long> known) {
    Point point = new Point(world.snapshot(), starts, faults);
    if (known.containsKey(point)) {
      return known.get(point);
    }
    Bound bound = world.configuration().spec().bound().orElseThrow();
    long most =
        starts == 0
            ? Integer.MIN_VALUE
            : -bound.limit().messages(world.configuration().topology(), starts, faults);
    for (Event event : Rules.events(world)) {
      World next = world.copy();
      Outcome outcome = next.apply(event);
      int sent = outcome.reaction() == null ? 0 : outcome.reaction().sends().size();
      long started = starts + (event instanceof Event.Start ? 1 : 0);
      long failed = faults + (event.isStructural() ? 1 : 0);
      most = Math.max(most, sent + excess(next, started, failed, known));
    }
    known.put(point, most);
    return most;
  }

  /** The simulator fails a run that passes its bound. */
  @ParameterizedTest
  @CsvSource({
    "lelann-list, ring:40, 0",
    "peterson, ring:128, 0",
    "hirschberg-sinclair, ring:129, 0",
    "tree, honeycomb-torus:4, 0",
    "tree, hypercube:6, 0",
    "echo, random:60, 0",
    "bully, complete:9, 4",
    "manet, unit-disk:60, 4"
  })
  void largerRunsPass(String name, String network, int restarts) {
    Algorithm<?, ?> algorithm = Algorithms.named(name);
    int nodes = TopologySpecs.parse(network).get(0).nodes();
    for (int seed = 0; seed < 10; seed++) {
      Conditions conditions =
          faults(restarts, restarts, 0).with(seed % 2 == 0 ? Starters.ALL : Starters.ANY);
      Run run =
          new Simulator(one(algorithm, network, conditions, IdOrders.sparse(nodes, seed)))
              .schedule(Schedule.skewed(seed))
              .run();
      assertThat(run.verdict()).as("seed %d: %s", seed, run.violation()).isEqualTo(Verdict.PASSED);
    }
  }

  /** No run would notice a bound that is looser than its formula, and users are held to it. */
  @ParameterizedTest
  @CsvSource({
    "hirschberg-sinclair, ring:8, 1, 0, 232",
    "hirschberg-sinclair, ring:9, 1, 0, 333",
    "van-leeuwen-tan, ring:16, 1, 0, 156",
    "bully, complete:5, 1, 3, 350",
    "echo, path:5, 3, 0, 32",
    "manet, path:4, 1, 0, 24",
    "manet, path:2, 1, 1, 32",
    "manet, complete:4, 1, 2, 612",
    "hive, hive:2, 14, 0, 1483",
    "hive, hive:2, 72, 0, 1541",
    "hive-tolerant, hive:2, 1, 0, 570"
  })
  void aBoundIsWhatItsFormulaGives(String name, String network, int starts, int faults, long most) {
    Bound bound = Algorithms.named(name).spec().bound().orElseThrow();
    assertThat(bound.limit().messages(TopologySpecs.parse(network).get(0), starts, faults))
        .as(bound.formula())
        .isEqualTo(most);
  }
}
