package hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.verify.api.Election;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Properties and parameters that an algorithm declares, as each command treats them. */
class OwnPropertiesTest {
  private static final Path HEARTBEAT = Cli.ROOT.resolve("examples/algorithm/Heartbeat.java");

  @TempDir Path folder;

  private Path variant(String from, String to) throws IOException {
    String source = Files.readString(HEARTBEAT);
    assertThat(source).contains(from);
    return Files.writeString(folder.resolve("Heartbeat.java"), source.replace(from, to));
  }

  @Test
  void oneWitnessInAJobIsEnough() {
    Cli cli = Cli.run("check --topology complete:1..2 --ids ascending --json", HEARTBEAT);
    assertThat(cli.json().get("verdict").asText()).isEqualTo("holds");
    assertThat(cli.json().get("sometimes rivals").asInt()).isOne();
  }

  @Test
  void withNoneItIsViolatedWithNoTrace() {
    Cli text = Cli.run("check --topology complete:1 --trace", folder.resolve("t.json"), HEARTBEAT);
    assertThat(text.exit()).isOne();
    assertThat(text.out()).startsWith("violated: rivals").contains("false in every state");
    assertThat(folder).isEmptyDirectory();
    assertThat(
            Cli.run("check --topology complete:1 --json", HEARTBEAT)
                .json()
                .get("property")
                .asText())
        .isEqualTo("rivals");
    Election alone = Election.named(HEARTBEAT.toString()).on("complete:1");
    assertThat(alone.assertViolates("rivals").trace()).isNull();
    assertThatThrownBy(() -> alone.assertViolates("no-rivals"))
        .hasMessageContaining("violated: rivals");
    alone.properties("settling").assertHolds();
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "2, 1"})
  void shardsLeaveItToTheMerge(int most, int exit) throws IOException {
    Path file = variant("leading(nodes) > 1", "leading(nodes) > " + most);
    for (int shard = 1; shard <= 2; shard++) {
      Cli cli =
          Cli.run(
              "check --topology complete:1..2 --ids ascending --shard " + shard + "/2 --results",
              folder.resolve(shard + ".jsonl"),
              file);
      assertThat(cli.exit()).as(cli.toString()).isZero();
    }
    assertThat(Cli.run("merge", folder.resolve("1.jsonl")).exit()).isEqualTo(3);
    assertThat(Cli.run("merge", folder.resolve("1.jsonl"), folder.resolve("2.jsonl")).exit())
        .isEqualTo(exit);
  }

  @Test
  void neitherACutOffJobNorASampleRefutesOne() throws IOException {
    Path never = variant("leading(nodes) > 1", "leading(nodes) > 99");
    assertThat(
            Cli.run(
                    "check --topology complete:1..3 --ids ascending --engine explore --max-states 20",
                    never)
                .exit())
        .isEqualTo(3);
    assertThat(Cli.run("run", never).out()).startsWith("passed").contains("not seen: rivals");
    assertThat(Cli.run("campaign --tries 5 --max-nodes 3", never).out())
        .startsWith("passed")
        .contains("a sample cannot show that rivals");
  }

  @Test
  void runsAndCampaignsTakeDelayAndDriftAndFindWitnesses() {
    Cli campaign =
        Cli.run("campaign --tries 40 --max-nodes 4 --delay 20 --drift 10 --json", HEARTBEAT);
    assertThat(campaign.json().get("verdict").asText()).isEqualTo("passed");
    assertThat(campaign.json().get("sometimes rivals").asInt()).isOne();
    Path file = folder.resolve("t.json");
    assertThat(Cli.run("run bully --delay 20 --drift 10 --trace", file).out())
        .startsWith("passed")
        .contains("drift by up to 10%");
    assertThat(file).content().as("a message takes time").containsPattern("elapse.*\\s+.*deliver");
  }

  @Test
  void aCampaignShrinksTheFailureOfADeclaredProperty() throws IOException {
    Path file =
        variant(
            "sometimes(\"rivals\", nodes -> leading(nodes) > 1)",
            "always(\"idle\", nodes -> leading(nodes) == 0)");
    JsonNode json =
        Cli.run("campaign --topology complete:3..9 --json --trace", folder.resolve("t.json"), file)
            .json();
    assertThat(json.get("property").asText()).isEqualTo("idle");
    assertThat(json.get("ids").toString()).isEqualTo("[1,2,3]");
  }

  @Test
  void setIsRepeatedOrAnObjectOrAList() throws IOException {
    Path two = variant(".build()", ".parameter(\"other\", 1).build()");
    assertThat(Cli.run("run --set patience=200 --set other=7", two).out())
        .contains("other=7; patience=200");
    Path suite =
        Files.writeString(
            folder.resolve("suite.json"),
"""
{"version": 1, "checks": [
  {"algorithm": "itai-rodeh", "ids": "1,2", "set": {"range": 1}, "expect": {"verdict": "violated"}},
  {"algorithm": "itai-rodeh", "ids": "1,2", "set": ["range=1"], "expect": {"verdict": "violated"}},
  {"algorithm": "bully", "ids": "1,2", "beats": 5}]}
""");
    Cli cli = Cli.run("verify", suite);
    assertThat(cli.out()).contains("3 as expected", "--set=range=1", "\"beats\" is dropped");
  }

  @Test
  void listShowsThem() {
    assertThat(Cli.run("list", HEARTBEAT).out())
        .contains("termination, rivals, no-rivals", "--set patience=N, by default 100");
    assertThat(Cli.run("list itai-rodeh --json").json().at("/algorithms/0/parameters").toString())
        .isEqualTo("{\"range\":0}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"check", "run", "campaign --tries 2", "compare"})
  void aLimitOfOursIsInconclusive(String command) throws IOException {
    Path file =
        variant("out.cancel(\"beat\");", "for (int i = 0; i < 2000; i++) { out.choose(2); }");
    Cli cli = Cli.run(command + " --topology complete:2", file);
    assertThat(cli.exit()).as(cli.toString()).isEqualTo(3);
    assertThat(cli.out()).contains("called choose more than");
  }
}
