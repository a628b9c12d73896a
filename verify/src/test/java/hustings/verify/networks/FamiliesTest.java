package hustings.verify.networks;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.InvalidInputException;
import hustings.model.topology.Diameter;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FamiliesTest {
  private static Topology only(String spec) {
    List<Topology> networks = TopologySpecs.parse(spec);
    assertThat(networks).hasSize(1);
    return networks.get(0);
  }

  @ParameterizedTest
  @CsvSource({
    "ring:7, 7, 7, 3, 2",
    "' Path: 4 ', 4, 3, 3, 2",
    "complete:5, 5, 10, 1, 4",
    "tree:1, 1, 0, 0, 0",
    "tree:15, 15, 14, 6, 3",
    "grid:4x3, 12, 17, 5, 4",
    "grid:3, 9, 12, 4, 4",
    "hypercube:0, 1, 0, 0, 0",
    "hypercube:5, 32, 80, 5, 5",
    "honeycomb:3, 54, 72, 11, 3",
    "honeycomb-torus:1, 6, 9, 2, 3",
    "honeycomb-torus:4, 96, 144, 8, 3",
    "honeycomb-3d:2, 72, 138, 9, 5",
    "'graph:4:0-1,1-0,2-2', 4, 3, 1, 2",
    "random:9:3:100, 9, 36, 1, 8"
  })
  void hasTheKnownShape(String spec, int nodes, int links, int diameter, int degree) {
    Topology network = only(spec);
    assertThat(network.nodes()).isEqualTo(nodes);
    assertThat(network.links()).hasSize(links);
    assertThat(Diameter.of(network, Long.MAX_VALUE)).isEqualTo(new Diameter(diameter, diameter));
    assertThat(IntStream.range(0, nodes).map(network::ports).max()).hasValue(degree);
  }

  @Test
  void allGraphsAreDistinctAndNamedSoThatTheyCanBeTypedAgain() {
    List<Topology> graphs = TopologySpecs.parse("all-graphs:4");
    assertThat(graphs).hasSize(1 + 2 + 8 + 64).map(Topology::name).doesNotHaveDuplicates();
    assertThat(graphs).filteredOn(graph -> graph.components().count() == 1).hasSize(1 + 1 + 4 + 38);
    graphs.forEach(graph -> assertThat(only(graph.name()).links()).isEqualTo(graph.links()));
    assertThat(TopologySpecs.parse("all-graphs:3..3")).hasSize(8);
  }

  @ParameterizedTest
  @ValueSource(strings = {"random", "unit-disk"})
  void aSeedFixesTheGraph(String family) {
    Topology graph = only(family + ":50:7");
    assertThat(only(graph.name()).links()).isEqualTo(graph.links());
    assertThat(only(family + ":50:8").links()).isNotEqualTo(graph.links());
  }

  @Test
  void largeRandomGraphsHaveTheDegreeAskedFor() {
    Topology graph = only("random:20000");
    assertThat(graph.components().count()).isOne();
    assertThat(graph.links().stream().filter(link -> link.a() < link.b()))
        .map(link -> link.a() + "-" + link.b())
        .hasSize(40_000)
        .doesNotHaveDuplicates();
    assertThat(only("unit-disk:20000").links().size()).isBetween(77_000, 81_000);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.03, 0.3, 5})
  void unitDiskPairsAreThoseWithinRange(double range) {
    Random random = new Random(1);
    double[] x = random.doubles(150, -1, 1).toArray();
    double[] y = random.doubles(150, -1, 1).toArray();
    List<String> expected = new ArrayList<>();
    for (int a = 0; a < x.length; a++) {
      for (int b = a + 1; b < x.length; b++) {
        if (Math.hypot(x[a] - x[b], y[a] - y[b]) <= range) {
          expected.add(List.of(a, b).toString());
        }
      }
    }
    assertThat(UnitDisk.pairs(x, y, range)).map(Arrays::toString).isNotEmpty().isEqualTo(expected);
  }

  @Test
  void theDiameterIsThatOfASearchFromEveryNode() {
    List<Topology> graphs = new ArrayList<>(TopologySpecs.parse("all-graphs:5"));
    graphs.addAll(TopologySpecs.parse("unit-disk:20..60:1:3"));
    graphs.addAll(TopologySpecs.parse("random:20..60:1:3"));
    graphs.add(only("path:5").withAllSpareLinks());
    for (Topology graph : graphs) {
      int expected = longestShortestPath(graph);
      assertThat(Diameter.of(graph, Long.MAX_VALUE)).isEqualTo(new Diameter(expected, expected));
      Diameter rough = Diameter.of(graph, 2);
      assertThat(expected).isBetween(rough.atLeast(), rough.atMost());
    }
  }

  private static int longestShortestPath(Topology graph) {
    int nodes = graph.nodes();
    int[][] distance = new int[nodes][nodes];
    for (int node = 0; node < nodes; node++) {
      Arrays.fill(distance[node], nodes);
      distance[node][node] = 0;
    }
    graph.links().stream()
        .filter(link -> !link.spare())
        .forEach(link -> distance[link.a()][link.b()] = distance[link.b()][link.a()] = 1);
    for (int via = 0; via < nodes; via++) {
      for (int[] row : distance) {
        for (int to = 0; to < nodes; to++) {
          row[to] = Math.min(row[to], row[via] + distance[via][to]);
        }
      }
    }
    return Arrays.stream(distance)
        .flatMapToInt(Arrays::stream)
        .filter(d -> d < nodes)
        .max()
        .orElse(0);
  }

  @ParameterizedTest
  @CsvSource({
    "ring:2000001, too large",
    "ring:99999999999999999999, too large",
    "ring:1..999999999, for a whole range",
    "complete:4000, too large",
    "hypercube:20, too large",
    "hypercube:9999, too large",
    "hive:2..100, too large",
    "honeycomb-torus:600, too large",
    "grid:99999999999x99999999999, too large",
    "random:1000000:1:11, too large",
    "unit-disk:100000:1:1000, too large",
    "all-graphs:7, 1 to 6 nodes",
    "ring:0, at least one node",
    "grid:0x3, at least one node",
    "hive:0, at least one node",
    "ring:5..2, is empty",
    "ring, write it as ring:N",
    "ring:-1, write it as ring:N",
    "grid:2x, write it as grid:WxH",
    "graph:2:0-2, there is no node 2",
    "unit-disk:5:1:0, must be above 0",
    "random:5:99999999999999999999, 64 bits",
    "star:5, unknown topology"
  })
  void refusesWithTheCause(String spec, String cause) {
    assertThatThrownBy(() -> TopologySpecs.parse(spec))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(cause);
  }

  /** The least of each family that is past a limit, on nodes or on links. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ring:2000001",
        "path:2000001",
        "tree:2000001",
        "complete:3163",
        "hypercube:20",
        "grid:1415",
        "hive:56",
        "honeycomb:578",
        "honeycomb-torus:578",
        "random:2000001:1:2",
        "random:1000001:1:10"
      })
  void theLimitsAreAppliedBeforeAnythingIsBuilt(String spec) {
    assertThatThrownBy(() -> TopologySpecs.parse(spec))
        .hasMessage(spec + " is too large: the limit is 2,000,000 nodes and 5,000,000 links");
  }

  @Test
  void allGraphsMayHaveOneNodeAndBeginWithNoLinks() {
    assertThat(TopologySpecs.parse("all-graphs:1")).hasSize(1);
    assertThat(TopologySpecs.parse("all-graphs:2"))
        .map(Topology::name)
        .containsExactly("graph:1", "graph:2", "graph:2:0-1");
  }

  /** Users store results by these names, so a seed must give the same graph in every release. */
  @ParameterizedTest
  @CsvSource({
    "random:6:3:3, 1-3 3-4 0-3 1-2 4-5 3-5 2-4 0-5 2-5",
    "unit-disk:6:3:3, 0-1 0-2 0-3 0-4 1-2 1-3 3-4"
  })
  void aNameAlwaysMeansTheSameGraph(String spec, String links) {
    assertThat(
            only(spec).links().stream()
                .map(link -> link.a() + "-" + link.b())
                .collect(joining(" ")))
        .isEqualTo(links);
  }
}
