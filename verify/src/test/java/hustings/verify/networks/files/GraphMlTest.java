package hustings.verify.networks.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.topology.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphMlTest extends NetworkFiles {
  @Test
  void readsLabelsParallelLinksLoopsAndUnknownAttributeTypes() {
    Topology network =
        read(
            "net.graphml",
            """
            \uFEFF<?xml version="1.0" encoding="utf-8"?>
            <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
              <key id="d0" for="node" attr.name="label" attr.type="string"/>
              <key id="d1" for="node" attr.name="rank" attr.type="integer"><default>1</default></key>
              <key id="d2" for="edge" attr.name="label" attr.type="string"/>
              <graph edgedefault="undirected">
                <edge source="p" target="q"><data key="d2">early</data></edge>
                <node id="p"><data key="d1">7</data><data key="d0">Kraków &amp; Co</data></node>
                <node id="q"><data key="d0">None</data></node>
                <node id="r"><data key="d0">None</data><port name="west"/></node>
                <node id="s"><data key="d0"> </data></node>
                <edge source="p" target="q"><data key="d2">late</data></edge>
                <edge source="r" target="r"/>
              </graph>
            </graphml>
            """);
    assertThat(names(network)).containsExactly("Kraków & Co", "None (q)", "None (r)", "s");
    assertThat(links(network))
        .containsExactly("Kraków & Co|None (q)", "Kraków & Co|None (q)", "None (r)|None (r)");
    assertThat(network.components().count()).isEqualTo(3);
  }

  @Test
  void readsYedLabelsADeclaredEncodingAndBothDirections() throws IOException {
    String content =
        """
        <?xml version="1.0" encoding="ISO-8859-1"?>
        <graphml xmlns:y="urn:y"><key id="g" yfiles.type="nodegraphics"/><graph edgedefault="directed">
          <node id="n0"><data key="g"><y:ShapeNode><y:NodeLabel>Köln &amp; Bonn<y:LabelModel>
            <y:Smart/></y:LabelModel>
          </y:NodeLabel></y:ShapeNode></data></node>
          <node id="n1"/>
          <edge source="n0" target="n1"/><edge source="n1" target="n0"/>
        </graph></graphml>
        """;
    Path file = Files.writeString(folder.resolve("net.xml"), content, ISO_8859_1);
    assertThat(links(NetworkFile.read(file).topology())).containsExactly("Köln & Bonn|n1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          <node id='a'/>                      | a second node has the id 'a'
          <node/>                             | <node> has no id
          <edge source='a'/>                  | <edge> has no target
          <edge source='a' target='b'/>       | 'b', which is no node's id
          <hyperedge/>                        | a hyperedge is not read
          <node id='b'><graph/></node>        | a nested graph is not read
          </graph><graph>                     | a second graph
          <Edge source='a' target='a'/>       | <Edge> is not read
          <node id='b'>                       | not valid XML
          """)
  void refusesWithTheLineAndCause(String element, String cause) {
    String content = "<graphml><graph><node id='a'/>\n" + element + "</graph></graphml>";
    assertRefused("net.graphml", content, 2, cause);
  }

  @Test
  void refusesOtherXmlAndLoadsNoExternalEntity() {
    assertRefused("net.xml", "<gexf/>", 1, "not GraphML");
    String content =
        "<!DOCTYPE graphml [<!ENTITY more SYSTEM '"
            + write("more.xml", "<node id='a'/>").toUri()
            + "'>]><graphml><graph>&more;</graph></graphml>";
    assertRefused("net.graphml", content, 1, "a DOCTYPE is not read");
  }

  @Test
  void aPortsLabelIsNotItsNodes() {
    String content =
        """
        <graphml><key id="k" attr.name="label"/><graph>
          <node id="a"><data key="k">Oslo</data><port name="p"><data key="k">eth0</data></port></node>
          <node id="b"><port name="p"><data key="k">eth1</data></port></node>
          <edge source="a" target="b" sourceport="p"><data key="k">fibre</data></edge>
        </graph></graphml>
        """;
    assertThat(names(read("net.graphml", content))).containsExactly("Oslo", "b");
  }
}
