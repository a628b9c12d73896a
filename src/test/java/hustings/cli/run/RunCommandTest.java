package hustings.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
  @ParameterizedTest(name = "Table {0}")
  @CsvSource({
    "I, lelann, ascending, 4, 16, 64, 256",
    "II, chang-roberts, ascending, 3, 7, 15, 31",
    "II (worst case), chang-roberts, descending, 3, 10, 36, 136",
    "III, van-leeuwen-tan-shortcut, ascending, 5, 11, 23, 47",
    "IV, manet-published, ascending, 8, 24, 80, 288"
  })
  void itGivesThePapersTables(String table, String name, String ids, int a, int b, int c, int d) {
    int[] published = {a, b, c, d};
    for (int column = 0; column < published.length; column++) {
      String line = "run %s --topology ring:%s --ids %s --json".formatted(name, 2 << column, ids);
      JsonNode messages = Cli.run(line).json().get("messages");
      assertThat(messages.get("total").asInt() - messages.at("/byKind/elected").asInt())
          .as(table + ": " + line)
          .isEqualTo(published[column]);
    }
  }

  @Test
  void jsonHasTheVerdictLeadersStepsAndMessages() {
    Cli cli = Cli.run("run chang-roberts --ids 3,1,2 --json");
    assertThat(cli.exit()).isZero();
    JsonNode json = cli.json();
    assertThat(json.get("verdict").asText()).isEqualTo("passed");
    assertThat(json.get("leaders")).hasToString("[3]");
    assertThat(json.get("steps").asInt()).isEqualTo(5);
    assertThat(json.get("messages"))
        .hasToString("{\"total\":8,\"byKind\":{\"token\":5,\"elected\":3}}");
  }

  @Test
  void textSaysTheSame() {
    assertThat(Cli.run("run hive --topology hive:2 --starters 0").out())
        .startsWith("passed")
        .contains("261 (10 inform, 84 election, 6 ring-result, 4 layer-result, 157 elected)");
  }

  @Test
  void aSeedFixesARandomSchedule() {
    String line = "run echo --topology random:30 --schedule random --json --seed ";
    JsonNode messages = Cli.run(line + 1).json().get("messages");
    assertThat(Cli.run(line + 1).json().get("messages")).isEqualTo(messages);
    assertThat(Cli.run(line + 2).json().get("messages")).isNotEqualTo(messages);
  }

  @ParameterizedTest
  @CsvSource({
    "run peterson, 0",
    "run manet --topology path:4 --changes 3, 0",
    "run manet --mobility 8 --duration 60, 0",
    "'run van-leeuwen-tan-published --ids 1,3,2,4', 1",
    "'run van-leeuwen-tan-published --ids 1,3,2,4 --shrink', 1"
  })
  void theTraceReplaysToTheSameEnd(String line, int exit, @TempDir Path folder) {
    Path trace = folder.resolve("trace.json");
    assertThat(Cli.run(line + " --trace", trace).exit()).isEqualTo(exit);
    assertThat(Cli.run("replay", trace).exit()).isEqualTo(exit);
  }

  @Test
  void shrinkingShortensTheTraceButNotTheRun() {
    JsonNode whole = Cli.run("run van-leeuwen-tan-shortcut --ids 1,2,7,3,4,8,5,6 --json").json();
    JsonNode shrunk =
        Cli.run("run van-leeuwen-tan-shortcut --ids 1,2,7,3,4,8,5,6 --json --shrink").json();
    assertThat(shrunk.get("traceLength").asInt()).isLessThan(whole.get("traceLength").asInt());
    assertThat(shrunk.get("messages")).isEqualTo(whole.get("messages"));
  }

  @Test
  void changesNeedNoLinkForEveryPair() {
    // Every pair of these nodes would be past the limit on links.
    JsonNode json = Cli.run("run manet --topology graph:4000 --changes 5 --json").json();
    assertThat(json.get("verdict").asText()).isEqualTo("passed");
    assertThat(json.get("faults").asInt()).isEqualTo(5);
  }

  @Test
  void mobilityStopsAfterTheChangesAskedFor() {
    JsonNode json = Cli.run("run manet --mobility 40 --range 0.1 --changes 9 --json").json();
    assertThat(json.get("faults").asInt()).isEqualTo(9);
    assertThat(json.get("leaders").size())
        .isEqualTo(json.get("components").asInt())
        .isGreaterThan(1);
  }

  @Test
  void aRunThatIsCutOffIsInconclusive() {
    Cli cli = Cli.run("run lelann --topology ring:20 --max-events 50");
    assertThat(cli.exit()).isEqualTo(3);
    assertThat(cli.out()).startsWith("inconclusive").contains("limit of 50 events");
  }

  @ParameterizedTest
  @CsvSource({
    "run lelann --topology ring:2..4, one configuration",
    "run lelann --schedule fair, --schedule",
    "run lelann --timeout 0, above 0",
    "run manet --range 0.2, need --mobility",
    "run manet --mobility 0, at least one node",
    "run manet --mobility 9 --speed NaN, above 0",
    "run manet --mobility 9 --topology ring:9, leave out --topology",
    "run manet --mobility 9 --crashes 1, --crashes",
    "run lelann --mobility 9, one-way ring",
    "run manet --scenario none.json --changes 1, leave out --changes",
    "run manet --scenario none.json, none.json"
  })
  void badInputNamesItsCause(String line, String cause) {
    Cli cli = Cli.run(line);
    assertThat(cli.exit()).isEqualTo(2);
    assertThat(cli.err()).contains(cause).hasLineCount(1);
  }
}
