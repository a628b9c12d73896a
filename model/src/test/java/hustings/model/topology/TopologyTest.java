package hustings.model.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.Networks;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TopologyTest {
  private static List<Networks> accepting(Topology topology) {
    return Stream.of(Networks.values()).filter(networks -> networks.accepts(topology)).toList();
  }

  @Test
  void algorithmsAcceptOnlyTheirOwnNetworks() {
    assertThat(accepting(Topologies.ring(4)))
        .containsExactly(Networks.ONE_WAY_RING, Networks.RING, Networks.CONNECTED, Networks.ANY);
    assertThat(accepting(Topologies.complete(4)))
        .containsExactly(Networks.COMPLETE, Networks.CONNECTED, Networks.ANY);
    assertThat(accepting(Topologies.hive(1)))
        .containsExactly(Networks.HIVE, Networks.CONNECTED, Networks.ANY);
    assertThat(accepting(new TopologyBuilder(2).build("apart").withAllSpareLinks()))
        .containsExactly(Networks.ANY);
  }

  @Test
  void theRightDegreesDoNotMakeARingOrACompleteGraph() {
    Topology twoPairs =
        new TopologyBuilder(4)
            .link(0, 1)
            .link(0, 1)
            .link(0, 1)
            .link(2, 3)
            .link(2, 3)
            .link(2, 3)
            .build("pairs");
    assertThat(twoPairs.isComplete()).isFalse();
    assertThat(new TopologyBuilder(3).link(0, 1).link(1, 2).link(2, 0).build("unoriented").isRing())
        .isFalse();
    List<Link> loops = List.of(new Link(0, 1, 0, 0, false), new Link(1, 1, 1, 0, false));
    assertThat(new Topology("loops", 2, loops, List.of()).isRing()).isFalse();
  }

  @Test
  void spareLinksTakeNewPortsAndJoinNothingYet() {
    Topology path = Topologies.path(4).withAllSpareLinks();
    assertThat(path.links().subList(3, 6))
        .containsExactly(
            new Link(0, 1, 2, 2, true), new Link(0, 2, 3, 1, true), new Link(1, 2, 3, 2, true));
    assertThat(path.diameter()).isEqualTo(3);
  }

  @Test
  void theDiameterIsOfTheWidestComponent() {
    Topology topology =
        new TopologyBuilder(6).link(0, 1).link(2, 3).link(2, 4).link(4, 5).build("two");
    assertThat(topology.components().count()).isEqualTo(2);
    assertThat(topology.components().root(5)).isEqualTo(2);
    assertThat(topology.diameter()).isEqualTo(3);
  }

  @Test
  void aNetworkThatCannotBeIsRefused() {
    assertThatThrownBy(() -> Topologies.ring(0)).hasMessageContaining("at least one node");
    assertThatThrownBy(() -> Topologies.complete(100_000)).hasMessageContaining("too large");
    assertThatThrownBy(() -> Topologies.hive(1000)).hasMessageContaining("too large");
    assertThatThrownBy(() -> new Topology("t", 2, List.of(), List.of("a")))
        .hasMessageContaining("1 names");
    assertThatThrownBy(() -> new Topology("t", 2, List.of(new Link(0, 0, 2, 0, false)), List.of()))
        .hasMessageContaining("does not exist");
    assertThatThrownBy(() -> new Topology("t", 2, List.of(new Link(0, 1, 1, 0, false)), List.of()))
        .hasMessageContaining("each used once");
    assertThatThrownBy(() -> new Topology("t", 1, List.of(new Link(0, 0, 0, 0, false)), List.of()))
        .hasMessageContaining("each used once");
  }

  @Test
  void aTreeIsNumberedLikeAHeap() {
    assertThat(Topologies.tree(6).links())
        .map(link -> link.a() + "-" + link.b())
        .containsExactly("0-1", "0-2", "1-3", "1-4", "2-5");
  }

  @Test
  void loopsDoNotMakeAGraphComplete() {
    Topology loops = new TopologyBuilder(3).link(0, 0).link(1, 1).link(2, 2).build("loops");
    assertThat(loops.isComplete()).isFalse();
  }

  @Test
  void nodesGoByTheNamesGivenOrElseByIndex() {
    TopologyBuilder pair = new TopologyBuilder(2).link(0, 1);
    Topology named = pair.build("named", List.of("left", "right"));
    assertThat(named.givenNames()).containsExactly("left", "right");
    assertThat(named.nodeName(1)).isEqualTo("right");
    assertThat(pair.build("plain").nodeName(1)).isEqualTo("1");
  }

  @Test
  void aDiameterIsExactOnlyOnceItsBoundsMeet() {
    Topology torus = Topologies.honeycombTorus(3);
    assertThat(Diameter.of(torus, 1).isExact()).isFalse();
    assertThat(Diameter.of(torus, Long.MAX_VALUE).isExact()).isTrue();
    assertThat(Diameter.of(Topologies.tree(1000), 4)).isEqualTo(new Diameter(18, 18));
    assertThat(Diameter.of(Topologies.grid(31, 21), 8)).isEqualTo(new Diameter(50, 50));
  }

  @Test
  void theLimitsThemselvesAreAllowed() {
    assertThatNoException()
        .isThrownBy(() -> Topology.requireWithinLimits(Topology.MAX_NODES, Topology.MAX_LINKS));
    assertThatThrownBy(() -> Topology.requireWithinLimits(Topology.MAX_NODES + 1, 0))
        .hasMessageContaining("too large");
    assertThatThrownBy(() -> Topology.requireWithinLimits(1, Topology.MAX_LINKS + 1))
        .hasMessageContaining("too large");
  }

  /** Each would run out of memory, or overflow, if it were built before it was measured. */
  @Test
  void aHugeNetworkIsRefusedBeforeItIsBuilt() {
    int huge = Integer.MAX_VALUE;
    List<Runnable> builds =
        List.of(
            () -> Topologies.ring(huge),
            () -> Topologies.path(huge),
            () -> Topologies.hypercube(32),
            () -> Topologies.grid(65_536, 65_537),
            () -> Topologies.honeycombTorus(huge),
            () -> Topologies.path(100_000).withAllSpareLinks(),
            () -> new Topology("t", huge, List.of(), List.of()));
    assertThat(builds)
        .allSatisfy(build -> assertThatThrownBy(build::run).hasMessageContaining("too large"));
  }
}
