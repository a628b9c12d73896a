package hustings.model.topology;

import static org.assertj.core.api.Assertions.assertThat;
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
}
