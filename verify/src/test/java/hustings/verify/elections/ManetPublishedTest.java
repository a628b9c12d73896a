package hustings.verify.elections;

import static hustings.model.network.Conditions.DEFAULT;
import static hustings.verify.elections.Checks.assertBreaks;
import static hustings.verify.elections.Checks.assertHolds;
import static hustings.verify.elections.Checks.faults;
import static hustings.verify.elections.Checks.one;
import static hustings.verify.elections.Checks.sweep;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.algorithms.Manet;
import hustings.model.algorithms.ManetPublished;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Event;
import hustings.model.network.Join;
import hustings.model.network.Leave;
import hustings.model.network.LinkDown;
import hustings.model.network.LinkUp;
import hustings.model.network.Property;
import hustings.model.network.Referee;
import hustings.model.network.Rules;
import hustings.model.network.Snapshot;
import hustings.model.network.Starters;
import hustings.model.network.Violation;
import hustings.model.network.World;
import hustings.model.topology.Topology;
import hustings.verify.networks.TopologySpecs;
import hustings.verify.scope.IdOrders;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.ScriptedEvent;
import hustings.verify.simulate.Simulator;
import hustings.verify.trace.Trace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The published figures, and each failure beside the repair that survives it. */
class ManetPublishedTest {
  private static final ManetPublished PUBLISHED = new ManetPublished();
  private static final Conditions ONE_CHANGE = faults(0, 0, 1).with(Starters.ALL);
  private static final long AFTER_STOPPING = 10;

  @ParameterizedTest
  @CsvSource({"2, 8", "4, 24", "8, 80", "16, 288"})
  void givesTableFour(int nodes, long messages) {
    Configuration ring = one(PUBLISHED, "ring:" + nodes, DEFAULT, IdOrders.sparse(nodes, 1));
    assertThat(new Simulator(ring).run().messages()).isEqualTo(messages);
  }

  @Test
  void holdsOnEveryStaticGraph() {
    assertHolds(sweep(PUBLISHED, "all-graphs:5", DEFAULT));
  }

  @Test
  void electsANodeThatHasLeftOrIsCutOff() {
    Function<Algorithm<?, ?>, Configuration> path = on("path:3", ONE_CHANGE, 2, 1, 3);
    Trace found = assertBreaks(Property.VALIDITY, List.of(path.apply(PUBLISHED)));
    assertThat(found.events()).contains(new Leave(2));
    assertThat(failure(path, 1, new Leave(2))).contains("leader 3, which has left");
    assertThat(failure(path, 1, new LinkDown(1))).contains("leader 3, which it cannot reach");
  }

  /** The explorer shows one counterexample, and a node's leaving is always the shorter. */
  @Test
  void aSearchInWhichNoNodeLeavesFindsTheFailedLink() {
    Function<Algorithm<?, ?>, Configuration> path = on("path:3", ONE_CHANGE, 2, 1, 3);
    assertThat(violationsWithNoLeaving(path.apply(PUBLISHED)))
        .anyMatch(detail -> detail.contains("leader 3, which it cannot reach"));
    assertThat(violationsWithNoLeaving(path.apply(new Manet()))).isEmpty();
  }

  private static List<String> violationsWithNoLeaving(Configuration configuration) {
    List<String> details = new ArrayList<>();
    Set<Snapshot> seen = new HashSet<>();
    Queue<World> open = new ArrayDeque<>(List.of(World.initial(configuration)));
    while (!open.isEmpty()) {
      World world = open.remove();
      Violation violation = new Referee(world).review();
      if (violation != null) {
        details.add(violation.detail());
      }
      for (Event event : Rules.events(world)) {
        World next = world.copy();
        next.apply(event);
        if (!(event instanceof Leave) && seen.add(next.snapshot())) {
          open.add(next);
        }
      }
    }
    return details;
  }

  @Test
  void keepsTwoLeadersWhenStoppedPartsMeet() {
    Function<Algorithm<?, ?>, Configuration> parts = on("graph:2", ONE_CHANGE, 1, 2);
    assertBreaks(Property.AGREEMENT, List.of(parts.apply(PUBLISHED)));
    assertThat(failure(parts, AFTER_STOPPING, new LinkUp(0))).startsWith("two leaders");
  }

  @Test
  void keepsTwoLeadersWhenASmallNodeJoinsLate() {
    Function<Algorithm<?, ?>, Configuration> path = on("path:3", absent(0), 1, 2, 4);
    Trace found = assertBreaks(Property.AGREEMENT, List.of(path.apply(PUBLISHED)));
    assertThat(found.events()).contains(new Join(0, 0));
    assertThat(failure(path, AFTER_STOPPING, new Join(0, 0)))
        .contains("(id 1) holds leader 2", "(id 2) holds leader 4");
  }

  @Test
  void neverStopsWhenALargeNodeJoinsLate() {
    Function<Algorithm<?, ?>, Configuration> pair = on("path:2", absent(0), 5, 2);
    // Rounds are time passing, so it is what the nodes believe meanwhile that is wrong.
    Trace trace = assertBreaks(Property.VALIDITY, List.of(pair.apply(PUBLISHED)));
    assertThat(trace.loops()).isTrue();
    assertThat(trace.events()).contains(new Join(0, 0));
    assertHolds(List.of(pair.apply(new Manet())));
  }

  private static Conditions absent(int node) {
    return ONE_CHANGE.with(new Damage(List.of(), List.of(), List.of(node), List.of()));
  }

  private static Function<Algorithm<?, ?>, Configuration> on(
      String network, Conditions conditions, long... ids) {
    Topology topology = TopologySpecs.parse(network).get(0).withAllSpareLinks();
    return algorithm -> new Configuration(algorithm, topology, ids, conditions);
  }

  private static String failure(
      Function<Algorithm<?, ?>, Configuration> setting, long step, Event change) {
    assertHolds(List.of(setting.apply(new Manet())));
    Run run =
        new Simulator(setting.apply(PUBLISHED))
            .script(List.of(new ScriptedEvent(step, change)))
            .run();
    assertThat(run.violation()).isNotNull();
    return run.violation().detail();
  }
}
