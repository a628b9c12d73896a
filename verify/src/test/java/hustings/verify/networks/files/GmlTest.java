package hustings.verify.networks.files;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.topology.Topology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GmlTest extends NetworkFiles {
  @Test
  void readsRepeatedLabelsAndParallelLinksAsTheTopologyZooHasThem() {
    Topology network =
        read(
            "zoo.gml",
            """
            Creator "someone"
            graph [
              label "Net"
              Note "two lines, [with] # marks
            and a \\"
              edge [ source 2 target 0 id "e0" LinkLabel "<10 Gbps" ]
              node [ id 0 label "Oslo" Longitude -10.5 graphics [ label "box" ] ]
              node [ id 1 label "None" hyperedge 1 ]
              node [ id 2 label "None" ]
              edge [ source 0 target 1 ]
              edge [ source 0 target 1 ]
            ]
            """);
    assertThat(links(network)).containsExactly("None (2)|Oslo", "None (1)|Oslo", "None (1)|Oslo");
  }

  @Test
  void readsEntitiesAndNumbersAsNetworkXWritesThem() {
    Topology network =
        read(
            "nx.gml",
            """
            graph [
              directed 1
              node [ id 0 label "&#321;&#243;d&#378; &#38; &#34;co&#34;" pos 1.E-07 pos -INF ]
              node [ id 1 label "(0, 1)" weight NAN ]
              edge [ source 0 target 1 ]
              edge [ source 1 target 0 ]
            ]
            """);
    assertThat(links(network)).containsExactly("(0, 1)|Łódź & \"co\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          edge [ source 0 target 7 ] ] | which is no node's id
          edge [ source 0 ] ] | this edge has no target
          node [ id 0 ] ] | a second node has the id
          node [ id 1 node [ id 2 ] ] | is a ] missing
          ] node [ id 1 ] | outside graph
          ] graph [ ] | a second graph
          node [ id 1 label "a ] ] | no closing quote
          node [ id 1 label "&#9999999;" ] ] | is no character
          node [ id 1 ] | the file ends
          """)
  void refusesWithTheLineAndCause(String rest, String cause) {
    assertRefused("net.gml", "graph [ node [ id 0 ]\n" + rest, 2, cause);
  }
}
