package hustings.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Cli;
import hustings.cli.Main;
import hustings.verify.Version;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;

class CompareCommandTest {
  @Test
  void bestAndWorstAreChangRobertsKnownCases() {
    JsonNode rows =
        Cli.run("compare chang-roberts --topology ring:5 --topology ring:16 --json")
            .json()
            .get("rows");
    assertThat(rows.findValuesAsText("ids"))
        .containsExactly("best", "random", "worst", "best", "random", "worst");
    List<Double> tokens = rows.findValues("token").stream().map(JsonNode::asDouble).toList();
    assertThat(tokens.subList(0, 3)).isSorted().startsWith(9.0).endsWith(15.0);
    assertThat(tokens.subList(3, 6)).isSorted().startsWith(31.0).endsWith(136.0);
    assertThat(rows.get(2).get("everyOrder").asBoolean()).isTrue();
    assertThat(rows.get(5).get("everyOrder").asBoolean()).isFalse();
    assertThat(rows.get(5).get("order").asText()).isEqualTo("descending");
  }

  @Test
  void theRandomCaseIsTheMeanOfRunsThatCanBeRepeated() {
    JsonNode row =
        Cli.run("compare echo --topology grid:4x4 --ids random --samples 2 --seed 7 --json")
            .json()
            .at("/rows/0");
    String run = "run echo --topology grid:4x4 --json --ids random:";
    double sum =
        Cli.run(run + 7).json().at("/messages/total").asInt()
            + Cli.run(run + 8).json().at("/messages/total").asInt();
    assertThat(row.at("/messages/total").asDouble()).isEqualTo(sum / 2);
  }

  @Test
  void eachStarterGivesTheRangeOfSteps() {
    JsonNode rows =
        Cli.run(
                "compare hive --topology hive:2 --starters each --samples 1 --ids best,worst --json")
            .json()
            .get("rows");
    assertThat(rows.findValuesAsText("steps")).containsExactly("19", "29");
    assertThat(rows.findValuesAsText("total")).containsOnly("261");
  }

  @Test
  void withNoNamesItTakesTheCorrectAlgorithmsThatSuit() {
    assertThat(Cli.run("compare --topology path:3 --json").json().findValuesAsText("algorithm"))
        .containsOnly("tree", "echo", "manet");
  }

  @Test
  void csvIsOneTableThatRecordsHowItWasMade() throws IOException {
    String line = "compare lelann peterson --topology ring:7..8 --seed 4 --csv";
    List<CSVRecord> rows =
        CSVFormat.DEFAULT
            .builder()
            .setHeader()
            .get()
            .parse(new StringReader(Cli.run(line).out()))
            .getRecords();
    assertThat(rows).hasSize(12).allMatch(CSVRecord::isConsistent);
    assertThat(rows.get(0).toMap())
        .containsEntry("messages.token", "49")
        .containsEntry("messages.first", "0")
        .containsEntry("version", Version.current())
        .containsEntry("command", "hustings " + line)
        .containsEntry("seed", "4");
  }

  @Test
  void csvGoesToAFileIfOneIsNamedButNeverOverTheNetwork(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("out.csv");
    Cli saved = Cli.run("compare tree echo --topology path:3 --json --csv", file);
    assertThat(saved.json().get("rows")).hasSize(6);
    assertThat(Files.readAllLines(file)).hasSize(7).first().asString().startsWith("algorithm,");
    assertThat(Cli.run("compare --csv tree echo --topology path:3").out()).hasLineCount(7);
    Files.writeString(file, "from,to\nOslo,Rome");
    assertThat(Cli.run("compare --topology", file, "--csv", file).err()).contains("not replace");
    assertThat(Cli.run("compare tree --starters Rome --topology", file).out())
        .contains("starters 1");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void withNoFontsTheFiguresAreShownAndTheChartIsRefused(@TempDir Path folder) throws Exception {
    Path noFonts = Files.writeString(folder.resolve("fonts.conf"), "<fontconfig/>");
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Duser.home=" + folder,
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "compare",
            "tree",
            "--topology=path:2",
            "--chart=" + folder.resolve("chart.svg"));
    java.environment().put("FONTCONFIG_FILE", noFonts.toString());
    Process process = java.redirectErrorStream(true).start();
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    // A JDK that finds fonts without fontconfig draws the chart.
    assumeFalse(process.waitFor() == 0);
    assertThat(out).contains("by kind", "install a font").doesNotContain("Exception");
    assertThat(process.exitValue()).isEqualTo(2);
  }

  @Test
  void runsThatFailAreReportedAndNotCounted() {
    Cli cli = Cli.run("compare van-leeuwen-tan-published --topology ring:4");
    assertThat(cli.exit()).isEqualTo(1);
    assertThat(cli.out()).contains("did not pass", "agreement is violated");
  }

  @Test
  void aUsersFileIsComparedAndItsNameStaysTextInTheChart(@TempDir Path folder) throws Exception {
    Path source = folder.resolve("Mine.java");
    Files.writeString(
        source,
        """
        import hustings.model.*;
        import java.util.OptionalLong;
        public class Mine implements Algorithm<Mine.State, Long> {
          record State(OptionalLong leader) implements NodeState {}
          public Spec spec() { return Spec.of("<b>&mine", Networks.ANY).knows(Knowledge.MEMBERS).build(); }
          public State initial(Node self) { return new State(OptionalLong.empty()); }
          public State start(Node self, State state, Outbox<Long> out) {
            return new State(self.members().stream().mapToLong(id -> id).max());
          }
          public State receive(Node self, State state, int port, Long id, Outbox<Long> out) { return state; }
        }
        """);
    Path chart = folder.resolve("a&b.svg");
    Cli cli = Cli.run("compare lelann --topology ring:7..9 --log --chart", chart, source);
    assertThat(cli.exit()).as(cli.err()).isZero();
    assertThat(cli.out()).contains("<b>&mine");
    assertThat(Cli.run("compare --topology ring:7 --chart", chart, source).exit()).isZero();
    DocumentBuilderFactory parser = DocumentBuilderFactory.newInstance();
    parser.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
    Document svg = parser.newDocumentBuilder().parse(chart.toFile());
    assertThat(svg.getElementsByTagName("desc").item(0).getTextContent())
        .contains("for <b>&mine.", "seed 1", "a&b.svg'");
    assertThat(svg.getElementsByTagName("b").getLength()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "compare hive --topology ring:4, needs a hive",
    "compare nobody, nobody",
    "compare --csv --json, not both",
    "compare --chart costs.png, .svg",
    "compare --samples 0, --samples",
    "compare --starters any, --starters",
    "compare lelann --starters 5, has no node 5",
    "compare --papers lelann, papers' own"
  })
  void badInputNamesItsCause(String line, String cause) {
    Cli cli = Cli.run(line);
    assertThat(cli.exit()).isEqualTo(2);
    assertThat(cli.err()).contains(cause).hasLineCount(1);
  }
}
