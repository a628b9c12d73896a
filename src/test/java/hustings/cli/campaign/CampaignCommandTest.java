package hustings.cli.campaign;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Cli;
import hustings.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CampaignCommandTest {
  @TempDir Path folder;

  @Test
  void aCleanCampaignHasPassedAndShowsWhatItTried() {
    Cli cli = Cli.run("campaign manet --tries 100 --max-nodes 10 --json");
    JsonNode json = cli.json();
    assertThat(cli.exit()).isZero();
    assertThat(json.path("verdict").asText()).isEqualTo("passed");
    assertThat(json.path("scope").asText()).contains("graphs of 1 to 10 nodes", "seed 1");
    assertThat(json.path("maxNodes").asInt()).isEqualTo(10);
    assertThat(json.path("with1To4Nodes").asInt() + json.path("with5To10Nodes").asInt())
        .isEqualTo(100);
    for (String seen :
        "SeveralStarters LateStarts Partitions Crashes Recoveries Changes".split(" ", -1)) {
      assertThat(json.path("with" + seen).asInt()).as(seen).isBetween(1, 99);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "hive --max-nodes 72 --failed each, FailedLeaders",
    "'hive --topology hive:2 --failed (1,0,1,0)', FailedLeaders",
    "hive-tolerant --max-nodes 72 --down each, PriorDamage",
    "hive-tolerant --topology hive:2 --crashed 3, PriorDamage",
    "hive --topology hive:1 --starters 0 --duplicates 0, OneStarter",
    "lelann --max-nodes 9 --schedule skewed, SkewedSchedules"
  })
  void whatIsFixedIsInEveryTry(String options, String trait) {
    JsonNode json = Cli.run("campaign " + options + " --tries 20 --json").json();
    assertThat(json.path("verdict").asText()).isEqualTo("passed");
    assertThat(json.path("with" + trait).asInt()).as("%s", json).isEqualTo(20);
  }

  @Test
  void fixedIdsAreTheOnlyOnesTriedAndOutlastShrinking() {
    String campaign =
        "campaign van-leeuwen-tan-published --topology ring:4 --json --tries 100 --ids ";
    Path trace = folder.resolve("t.json");
    assertThat(Cli.run(campaign + "ascending --trace", trace).exit()).isZero();
    assertThat(Cli.run(campaign + "10,30,20,40 --trace", trace).json().get("ids"))
        .hasToString("[10,30,20,40]");
  }

  @Test
  void damageThatAnAlgorithmCannotSurviveIsFound() {
    Cli cli = Cli.run("campaign hive --crashed each --trace", folder.resolve("t.json"));
    assertThat(cli.exit()).isOne();
    assertThat(cli.out()).contains("a random node crashed beforehand", "already crashed");
  }

  @Test
  void optionsOverrideWhatTheAlgorithmClaims() {
    JsonNode json =
        Cli.run("campaign manet --tries 20 --changes 0 --links fifo --starters ALL --json").json();
    assertThat(json.path("scope").asText())
        .contains("all nodes start before any delivery; fifo links")
        .doesNotContain("changes");
    assertThat(json.has("withChanges") || json.has("withUnorderedLinks")).isFalse();
    assertThat(json.path("withCrashes").asInt()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lelann --links unordered",
        "chang-roberts --losses 1",
        "peterson --duplicates 1",
        "chang-roberts --crashes 1",
        "echo --changes 1",
        "hive --topology hive:1..2 --crashes 1"
      })
  void aFaultThatIsNotSurvivedGivesATraceThatReplays(String options) {
    Path trace = folder.resolve("failure.json");
    Cli cli = Cli.run("campaign " + options + " --json --trace", trace);
    assertThat(cli.exit()).isOne();
    assertThat(cli.json().path("ids").isArray()).isTrue();
    Cli replay = Cli.run("replay", trace);
    assertThat(replay.exit()).isOne();
    assertThat(replay.out()).contains(cli.json().path("detail").asText());
  }

  @Test
  void aUsersNetworkKeepsItsNamesAndItsResultsToItself() throws IOException {
    Path file = Files.writeString(folder.resolve("net.txt"), "Oslo Bern\nBern Riga\nRiga Graz\n");
    Cli broken =
        Cli.run("campaign manet-published --topology", file, "--trace", folder.resolve("t"));
    assertThat(broken.out()).startsWith("violated").contains("Oslo");

    Object[] options = {file, "--results", folder.resolve("results")};
    assertThat(Cli.run("campaign manet --tries 9 --topology", options).exit()).isZero();
    Files.writeString(file, "Oslo Bern\nBern Riga\nBern Graz\n");
    assertThat(Cli.run("campaign manet --tries 9 --topology", options).err())
        .contains("cannot resume");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bully --max-nodes 6", "van-leeuwen-tan-published --max-nodes 5"})
  void threadsAndShardsChangeNothing(String options) {
    String line = "campaign " + options + " --tries 120 --json --trace";
    Path trace = folder.resolve("trace.json");
    Cli one = Cli.run(line, trace, "--threads", 1);
    assertThat(Cli.run(line, trace, "--threads", 4).out()).isEqualTo(one.out());
    Path[] shards = {folder.resolve("1"), folder.resolve("2"), folder.resolve("3")};
    for (int index = 0; index < shards.length; index++) {
      Cli.run(line, trace, "--shard", (index + 1) + "/3", "--results", shards[index]);
    }
    assertThat(Cli.run("merge --json --trace", trace, shards[2], shards[0], shards[1]).out())
        .isEqualTo(one.out());
    assertThat(Cli.run("merge", shards[0], shards[1]).exit()).isNotZero();
  }

  @Test
  void aFailureGoesToANewFileAndNothingElseIsLeftOrPrinted() throws Exception {
    Path mine = Files.writeString(folder.resolve("lelann.trace.json"), "mine");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "campaign",
                "lelann",
                "--links=unordered")
            .directory(folder.toFile())
            .start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).isOne();
    assertThat(out).startsWith("violated").contains("The trace is in lelann-2.trace.json");
    assertThat(err.lines()).allMatch(progress -> progress.endsWith(" tries"));
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("lelann.trace.json", "lelann-2.trace.json");
    assertThat(mine).hasContent("mine");
    assertThat(Cli.run("replay", folder.resolve("lelann-2.trace.json")).exit()).isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "lelann --tries 0, --tries must be above 0",
    "lelann --max-nodes 0, --max-nodes must be above 0",
    "lelann --max-nodes 2000000000, too large",
    "bully --max-nodes 100000, too large",
    "hive --max-nodes 5, smallest hive",
    "lelann --topology path:3, needs a one-way ring",
    "lelann --topology ring:9 --max-nodes 4, more nodes than",
    "lelann --recoveries 1, --crashes",
    "lelann --losses -1, negative",
    "lelann --losses 2000000000, from 0 to",
    "lelann --starters 0, give one with --topology",
    "hive --failed 0, give one with --topology",
    "'lelann --ids 3,1,2', give one with --topology",
    "'lelann --topology ring:4 --ids 3,1,2', 3 ids",
    "lelann --topology ring:4 --starters 4, must be nodes of ring:4",
    "hive --topology hive:1 --starters 0 --failed 0, have not failed",
    "hive --topology hive:1 --down 6, no link 6",
    "manet-published --starters each, rounds"
  })
  void badInputIsNamed(String options, String cause) {
    Cli cli = Cli.run("campaign " + options);
    assertThat(cli.exit()).isEqualTo(2);
    assertThat(cli.err()).contains(cause).hasLineCount(1);
  }
}
