package hustings.model.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Programs are told these coordinates and link numbers, so a mirror image would not do. */
class LatticeTest {
  @ParameterizedTest
  @EnumSource
  void eachPortLeadsWhereItsLinkNumberSays(Lattice.Shape shape) {
    Topology network = Topologies.lattice(shape, 3);
    Lattice lattice = network.lattice().orElseThrow();
    for (int node = 0; node < network.nodes(); node++) {
      Coordinates at = network.coordinates(node);
      List<Integer> links = new ArrayList<>();
      for (int port = 0; port < network.ports(node); port++) {
        int link = lattice.link(at, port);
        links.add(link);
        assertThat(lattice.port(at, link)).isEqualTo(port);
        assertThat(network.coordinates(network.neighbour(node, port))).isEqualTo(at.across(link));
      }
      assertThat(links).isSorted();
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 0, 0, 0, 1", "1, 0, 1, 0, -1", "1, 0, 0, -1, -2", "1, 0, 1, 1, 2"})
  void link4GoesUpWhereTheSumIsOddAndLink5TheOtherWay(int x, int y, int z, int v, int layer) {
    Coordinates at = new Coordinates(x, y, z, v);
    assertThat(at.across(4)).isEqualTo(new Coordinates(x, y, z, layer));
    assertThat(at.across(5)).isEqualTo(new Coordinates(x, y, z, 2 * v - layer));
  }

  /** A trace names a link by its index, and is refused if the lattice's links have changed. */
  @Test
  void nodesAndLinksKeepTheirOrder() {
    Topology hexagon = Topologies.honeycomb(1);
    assertThat(IntStream.range(0, 6).mapToObj(hexagon::nodeName))
        .containsExactly(
            "(0,0,1,0)", "(0,1,0,0)", "(0,1,1,0)", "(1,0,0,0)", "(1,0,1,0)", "(1,1,0,0)");
    assertThat(hexagon.links())
        .map(link -> link.a() + "-" + link.b())
        .containsExactly("0-4", "0-2", "1-5", "1-2", "3-5", "3-4");
    assertThat(hexagon.lattice().orElseThrow().shape().family()).isEqualTo("honeycomb");
  }
}
