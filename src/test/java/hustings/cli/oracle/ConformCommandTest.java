package hustings.cli.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.Cli;
import hustings.verify.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConformCommandTest {
  static String python(String file, String arguments) {
    return "python3 '" + Cli.ROOT.resolve(file) + "' " + arguments;
  }

  static String ring(String variant) {
    return python("src/test/resources/programs/ring.py", variant);
  }

  @ParameterizedTest
  @CsvSource({
    "text, 1",
    "consecutive, 2",
    "zero-is-none, 2",
    "32-bit, 1",
    "endless, 3",
    "forgetful-followers, 2",
    "never-stands, 1",
    "late-clears, 3",
    "counts-twice, 4",
    "never-drops, 1"
  })
  void eachCommonMistakeIsFoundWithNoOptions(String mistake, int inputs) {
    for (String variant : new String[] {mistake, mistake + " stateless"}) {
      Cli cli = Cli.run("conform chang-roberts --json --program", ring(variant));
      assertThat(cli.exit()).as(cli.toString()).isEqualTo(1);
      JsonNode json = cli.json();
      assertThat(json.get("property").asText()).isEqualTo("conformance");
      assertThat(json.at("/difference/inputs")).as(cli.toString()).hasSize(1 + inputs);
      assertThat(json.at("/difference/got")).isNotEqualTo(json.at("/difference/expected"));
      assertThat(json.get("traceLength").intValue()).isLessThanOrEqualTo(6);
    }
  }

  @Test
  void aProgramThatNeedsIdsFromZeroShowsTextComparisonAtElevenNodes() {
    String line = "conform chang-roberts --json --ids consecutive --topology %s --program";
    assertThat(Cli.run(line.formatted("ring:11"), ring("indexed-text")).exit()).isEqualTo(1);
    assertThat(Cli.run(line.formatted("ring:11"), ring("indexed-text stateless")).exit())
        .isEqualTo(1);
    assertThat(
            Cli.run(line.formatted("ring:10 --duplicates 0"), ring("indexed-text"))
                .json()
                .get("verdict")
                .asText())
        .isEqualTo("holds");
    Cli unsized =
        Cli.run("conform chang-roberts --json --ids consecutive --program", ring("indexed-text"));
    assertThat(unsized.json().get("topology").asText()).isEqualTo("ring:11");
  }

  @ParameterizedTest
  @ValueSource(strings = {"by-id", "correct stateless"})
  void aCorrectProgramHolds(String variant) {
    JsonNode json = Cli.run("conform chang-roberts --json --program", ring(variant)).json();
    assertThat(json.get("verdict").asText()).as(json.toString()).isEqualTo("holds");
    assertThat(json.get("scope").asText()).contains("ring:1..4", "1 duplicate");
  }

  @ParameterizedTest
  @CsvSource({
    "chang-roberts --ids=0;9;10, chang_roberts.py",
    "hive --topology hive:1 --ids ascending --starters any, hive.py"
  })
  void thePythonExamplesHold(String options, String file) {
    Cli cli =
        Cli.run(
            "conform " + options.replace(';', ',') + " --program",
            python("examples/python/" + file, ""));
    assertThat(cli.out()).startsWith("holds");
  }

  @Tag("long")
  @Test
  void thePythonHiveHoldsWithNoOptions() {
    assertThat(Cli.run("conform hive --program", python("examples/python/hive.py", "")).out())
        .startsWith("holds");
  }

  @Test
  void aStoredDifferenceIsJudgedAgain(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("difference.json");
    Cli cli = Cli.run("conform chang-roberts --program", ring("late-clears"), "--trace", file);
    assertThat(cli.out())
        .contains("inputs so far", "expected: ", "got: ", "is duplicated", file.toString());
    assertThat(Cli.run("replay", file).out()).contains("conformance is violated");
    assertThat(Cli.run("replay", file, "--program", ring("late-clears")).exit()).isEqualTo(1);
    assertThat(Cli.run("replay", file, "--program", ring("correct")).exit()).isZero();
    ObjectNode stored = (ObjectNode) Json.mapper().readTree(file.toFile());
    stored.withObjectProperty("difference").set("got", stored.at("/difference/expected"));
    assertThat(Cli.run("replay", Files.writeString(file, stored.toString())).exit()).isZero();
  }

  @Test
  void aProgramThatMisbehavesIsBrokenAndBadUsageIsRefused() {
    assertThat(Cli.run("conform chang-roberts --program", "echo hello").exit()).isEqualTo(4);
    assertThat(Cli.run("conform chang-roberts --program", ring("indexed")).exit()).isEqualTo(4);
    assertThat(Cli.run("conform chang-roberts").exit()).isEqualTo(2);
    assertThat(Cli.run("conform hive --topology ring:3 --program", ring("correct")).exit())
        .isEqualTo(2);
  }

  @Test
  void oneVersionOfAnAlgorithmIsComparedWithAnother() {
    Cli cli = Cli.run("conform hive --algorithm hive-published --json");
    assertThat(cli.exit()).isEqualTo(1);
    assertThat(cli.json().get("topology").asText()).isEqualTo("hive:1");
  }
}
