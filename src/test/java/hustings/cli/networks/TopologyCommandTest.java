package hustings.cli.networks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Cli;
import hustings.model.topology.Topology;
import hustings.model.topology.TopologyBuilder;
import hustings.verify.networks.TopologySpecs;
import hustings.verify.networks.files.Exports;
import hustings.verify.networks.files.Format;
import hustings.verify.networks.files.NetworkFile;
import hustings.verify.networks.files.NetworkFiles;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TopologyCommandTest extends NetworkFiles {
  @Test
  void givesTheFactsAsTextAndJson() {
    assertThat(Cli.run("topology hive:2").out()).containsPattern("hive:2 +72 +114 +9 +1 +4");
    JsonNode json = Cli.run("topology --json --list --topology", "graph:4:0-1,1-2").json();
    assertThat(List.of("nodes", "links", "diameter", "components", "degree"))
        .map(field -> json.get(field).intValue())
        .containsExactly(4, 2, 2, 2, 2);
    assertThat(json.at("/linkEnds/1").toString())
        .isEqualTo("{\"from\":1,\"fromPort\":1,\"to\":2,\"toPort\":0}");
    assertThat(Cli.run("topology ring:3..5 --json").json().at("/networks/2/nodes").intValue())
        .isEqualTo(5);
  }

  @Test
  void givesBoundsAndNoDiameterWhenTheSearchIsCutShort() {
    JsonNode json = NetworkSummary.of(TopologySpecs.parse("hypercube:6").get(0), 2).json(false);
    assertThat(json.get("diameter").isNull()).isTrue();
    assertThat(json.get("diameterAtLeast").intValue()).isEqualTo(6);
    assertThat(json.get("diameterAtMost").intValue()).isGreaterThan(6);
  }

  @Test
  void helpNamesEveryFamily() {
    assertThat(Cli.run("topology --help").out()).contains(TopologySpecs.FORMS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"net.graphml", "net.gml", "net.dot", "net.csv"})
  void anExportKeepsNamesAsText(String name) {
    List<String> names =
        List.of(
            "source",
            "target",
            "=1+1",
            "'@x",
            "-",
            "-7",
            "# no",
            "a # b",
            "% c",
            "\"; x -- y [",
            "ends\\",
            "\\N",
            "<b>&amp;</b>",
            "a,b;c",
            "x {}",
            "Łódź 東京",
            "graph",
            "$1");
    TopologyBuilder builder = new TopologyBuilder(names.size()).link(0, 1).link(1, 0).link(2, 2);
    for (int node = 1; node < names.size(); node++) {
      builder.link(node - 1, node);
    }
    Topology network = builder.build("odd", names);
    String text = Exports.text(network, Format.of(Path.of(name)));
    assertThat(names(read(name, text))).isEqualTo(names);
    assertThat(links(read(name, text))).isEqualTo(links(network));
    assertThat(text).doesNotContainPattern("(?m)(^|,)\"?[=@]");
  }

  @ParameterizedTest
  @CsvSource({"ring:2,r.csv", "ring:5,r.dot", "hive:2,h.csv", "grid:3x2,g.graphml"})
  void exportsAFamilyThatReadsBack(String spec, String name) {
    Path file = folder.resolve(name);
    assertThat(Cli.run("topology " + spec + " --export", file).exit()).isZero();
    Topology original = TopologySpecs.parse(spec).get(0);
    Topology again = NetworkFile.read(file).topology();
    assertThat(links(again)).isEqualTo(links(original));
    assertThat(again.isRing()).isEqualTo(original.isRing());
  }

  @Test
  void refusesAnExportThatWouldLoseSomething() {
    Path file = write("net.csv", "a,b,7\n");
    assertThat(Cli.run("topology", file, "--export", file).err()).contains("may not replace");
    assertThat(file).hasContent("a,b,7\n");
    assertThat(Cli.run("topology graph:3:0-1 --format edges").err()).contains("has no link");
    assertThat(Cli.run("topology --format edges", write("net.dot", "graph { a -- A }")).err())
        .contains("would not read back");
  }

  @ParameterizedTest
  @CsvSource({
    "topology, give one network",
    "topology rign:3, unknown topology",
    "topology missing.graphml, no such file",
    "topology ring:3 --export ring.svg, cannot tell the format",
    "topology ring:3 --export dot, cannot tell the format",
    "topology ring:2..3 --list, take one network",
    "topology ring:3 --format dot --json, needs --export"
  })
  void refusesBadUsage(String line, String cause) {
    Cli run = Cli.run(line);
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(cause);
  }

  @Test
  void aRingInAFileServesRingAlgorithmsAndTracesUseItsNames() {
    Path file = write("ring.csv", "Oslo,Rome\nLima,Bern\nBern,Oslo\nLima,Rome\n");
    assertThat(Cli.run("check chang-roberts --ids all --starters Lima --topology", file).exit())
        .isZero();
    Cli broken = Cli.run("check van-leeuwen-tan-published --ids 1,3,2,4 --topology", file);
    assertThat(broken.exit()).isEqualTo(1);
    assertThat(broken.out()).contains("node Oslo (id 1)", "node Lima (id 2)");
  }
}
