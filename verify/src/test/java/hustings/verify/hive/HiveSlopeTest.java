package hustings.verify.hive;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.algorithms.HiveTolerant;
import hustings.model.topology.Coordinates;
import hustings.model.topology.Lattice;
import java.util.HashSet;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleDirectedGraph;
import org.jgrapht.traverse.TopologicalOrderIterator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The facts about the slope from which it follows that four sweeps survive one fault. */
class HiveSlopeTest {
  @ParameterizedTest
  @EnumSource
  void thereIsOneBaseOneSummitAndNoBottleneck(Lattice.Shape shape) {
    for (int size = 1; size <= 8; size++) {
      Graph<Coordinates, DefaultEdge> slope = slope(new Lattice(shape, size));
      assertThat(slope.vertexSet().stream().filter(at -> slope.inDegreeOf(at) == 0)).hasSize(1);
      assertThat(slope.vertexSet().stream().filter(at -> slope.outDegreeOf(at) == 0)).hasSize(1);
      assertThat(onEveryClimb(slope)).as("base and summit of size %d", size).hasSize(2);
    }
  }

  private static Graph<Coordinates, DefaultEdge> slope(Lattice lattice) {
    Graph<Coordinates, DefaultEdge> slope = new SimpleDirectedGraph<>(DefaultEdge.class);
    for (Coordinates at : lattice.nodes()) {
      for (int link = 1; link <= lattice.links(); link++) {
        boolean climbs = HiveTolerant.climbs(at, link);
        assertThat(HiveTolerant.climbs(at.across(link), link)).isNotEqualTo(climbs);
        if (climbs && lattice.hasLink(at, link)) {
          Graphs.addEdgeWithVertices(slope, at, at.across(link));
        }
      }
    }
    return slope;
  }

  /** The nodes that no link passes over in a topological order. A cycle makes this throw. */
  private static Set<Coordinates> onEveryClimb(Graph<Coordinates, DefaultEdge> slope) {
    Set<Coordinates> found = new HashSet<>();
    int passing = 0;
    for (var order = new TopologicalOrderIterator<>(slope); order.hasNext(); ) {
      Coordinates at = order.next();
      passing -= slope.inDegreeOf(at);
      if (passing == 0) {
        found.add(at);
      }
      passing += slope.outDegreeOf(at);
    }
    return found;
  }
}
