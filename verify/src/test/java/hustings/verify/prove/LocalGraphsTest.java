package hustings.verify.prove;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.network.Configuration;
import hustings.model.network.Site;
import hustings.model.network.Snapshot;
import hustings.verify.Limits;
import hustings.verify.Verdict;
import hustings.verify.explore.Explorer;
import hustings.verify.generated.Generator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LocalGraphsTest {
  private static final Limits LIMITS = Limits.none().withThreads(1);

  private static List<LocalGraphs> generated(int seeds) {
    List<LocalGraphs> all = new ArrayList<>();
    for (int seed = 0; seed < seeds; seed++) {
      try {
        all.add(LocalGraphs.explore(Generator.of().generate(seed), LIMITS));
      } catch (UnclosedProofException e) {
        assertThat(e.getMessage()).contains("generated to throw");
      }
    }
    return all;
  }

  @Test
  void everyRealStateAndMessageIsInTheGraphs() {
    int listed = 0;
    for (LocalGraphs graphs : generated(300)) {
      Explorer.Listener inside =
          new Explorer.Listener() {
            @Override
            public void state(int index, Snapshot snapshot) {
              snapshot.sites().forEach(site -> assertInside(site, graphs));
            }

            @Override
            public void transition(int from, int to) {}
          };
      Limits limits = LIMITS.withMaxStates(500).unreduced();
      Configuration configuration = graphs.configuration();
      listed +=
          new Explorer().list(configuration, limits, inside).verdict() == Verdict.HOLDS ? 1 : 0;
    }
    assertThat(listed).isGreaterThan(75);
  }

  private static void assertInside(Site site, LocalGraphs graphs) {
    LocalGraph graph = graphs.of(site.actor().node());
    assertThat(site.actor()).isIn(graph.states());
    site.channels().forEach(channel -> assertThat(channel.items()).isSubsetOf(graph.inputs()));
  }

  @Test
  @Tag("wide")
  void strongComponentsAreThoseThatALibraryFinds() {
    int withCycles = 0;
    for (LocalGraphs graphs : generated(3_000)) {
      LocalGraph graph = graphs.of(0);
      int[] component = graph.components();
      Graph<Integer, DefaultEdge> copy = new DefaultDirectedGraph<>(DefaultEdge.class);
      for (int state = 0; state < component.length; state++) {
        copy.addVertex(state);
        for (LocalGraph.Edge edge : graph.edges(state)) {
          Graphs.addEdgeWithVertices(copy, state, edge.to());
          assertThat(component[edge.to()]).isLessThanOrEqualTo(component[state]);
        }
      }
      List<Set<Integer>> expected =
          new KosarajuStrongConnectivityInspector<>(copy).stronglyConnectedSets();
      assertThat(IntStream.of(component).distinct().count()).isEqualTo(expected.size());
      withCycles += expected.size() < component.length ? 1 : 0;
    }
    assertThat(withCycles).isGreaterThan(50);
  }
}
