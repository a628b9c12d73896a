package hustings.cli.programs;

import static hustings.cli.programs.Programs.python;
import static hustings.cli.programs.Programs.ring;
import static hustings.cli.programs.Programs.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mistakes that are common in election code are caught, and correct code is let through. */
class MistakesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          text                | --winner max                                     | validity    | 8
          indexed-text        | --winner max --ids consecutive --topology ring:11 | validity | 22
          consecutive         |                                                  | completion  | 8
          zero-is-none        |                                                  | completion  | 2
          32-bit              |                                                  | agreement   | 8
          endless             |                                                  | termination | 20
          endless stateless   | --like chang-roberts                             | bound       | 16
          forgetful-followers |                                                  | completion  | 12
          never-stands        |                                                  | completion  | 2
          late-clears         | --links unordered                                | stability   | 12
          counts-twice        | --duplicates 1 --topology ring:3                 | stability   | 12
          never-drops         | --like chang-roberts                             | bound       | 20
          minimum             | --winner max                                     | validity    | 8
          correct             | --winner min                                     | validity    | 8
          """)
  void aMistakeHasAShortTraceThatReplays(
      String variant, String options, String property, int mostSteps) {
    Path trace = folder.resolve("mistake.trace.json");
    Cli check =
        run("check --json --threads 1 --trace " + trace + " " + orNone(options), ring(variant));

    assertThat(check.exit()).as(check.toString()).isEqualTo(1);
    assertThat(check.json().get("property").asText()).isEqualTo(property);
    assertThat(check.json().get("traceLength").asInt()).isBetween(1, mostSteps);
    Cli replay = Cli.run("replay --json", trace);
    assertThat(replay.exit()).isEqualTo(1);
    assertThat(replay.json().get("detail")).isEqualTo(check.json().get("detail"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          minimum           |
          minimum           | --winner min
          renamed           | --like chang-roberts --topology ring:3
          by-id             | --winner max --topology ring:1..3
          correct stateless | --winner max
          correct           | --links unordered --duplicates 1 --topology ring:2
          indexed-text      | --winner max --ids consecutive --topology ring:10 --starters 0
          indexed           | --like chang-roberts --ids consecutive --topology ring:3
          never-drops       | --winner max --starters all
          """)
  void aCorrectProgramHolds(String variant, String options) {
    Cli check = run("check --json " + orNone(options), ring(variant));

    assertThat(check.json().get("verdict").asText()).as(check.toString()).isEqualTo("holds");
    assertThat(check.exit()).isZero();
  }

  @Test
  void aCountTakesADuplicateForANewVote() {
    String options = "check --json --duplicates 1 --ids 1,2,3 --starters 0";

    assertThat(run(options, python("census.py", "counts")).json().get("property").asText())
        .isEqualTo("validity");
    assertThat(run(options, python("census.py", "remembers")).exit()).isZero();
  }

  @Test
  void aGivenNetworkTurnsOffTheLargerSamples() {
    JsonNode check =
        run("check --json --like chang-roberts --topology ring:1", ring("never-drops")).json();

    assertThat(check.get("verdict").asText()).isEqualTo("holds");
    assertThat(check.has("samples")).isFalse();
  }

  @Test
  void theScopeSaysWhenStateWasTrusted() {
    assertThat(run("check --ids 1,2", ring("correct")).out()).contains("state was trusted");
    assertThat(run("check --ids 1,2", ring("correct stateless")).out())
        .startsWith("holds")
        .doesNotContain("trusted");
  }

  @Test
  void aProgramHasTheStatesOfTheAlgorithmThatItImplements() {
    String options = "check --json --no-reduce --ids 4,3,2,1";
    JsonNode reference = Cli.run(options + " chang-roberts").json();
    JsonNode program = run(options, ring("correct")).json();

    assertThat(program.get("states").asLong()).isPositive();
    assertThat(program.get("states")).isEqualTo(reference.get("states"));
    assertThat(program.get("transitions")).isEqualTo(reference.get("transitions"));
  }

  @Test
  void runAndCampaignTakePrograms() {
    String options = "run --json --topology ring:12 --ids descending";
    assertThat(run(options, ring("correct")).json().get("messages"))
        .isEqualTo(Cli.run(options + " chang-roberts").json().get("messages"));

    String campaign =
        "campaign --json --tries 20 --max-nodes 8 --like chang-roberts --trace "
            + folder.resolve("campaign.trace.json");
    assertThat(run(campaign, ring("correct")).json().get("verdict").asText()).isEqualTo("passed");
    assertThat(run(campaign, ring("forgetful-followers")).exit()).isEqualTo(1);
  }

  @Test
  void aCrashOnAnOrderThatOnlyTheProverTriesLeavesTheProofOpen() {
    Cli prove = run("check --engine prove --topology ring:3", ring("wary"));
    assertThat(prove.exit()).as(prove.toString()).isEqualTo(3);
    assertThat(prove.out()).contains("does not close", "exited with status 1");

    String large = "check --json --topology ring:21 --ids ascending --starters 20";
    assertThat(run(large, ring("wary")).json().get("verdict").asText()).isEqualTo("holds");
  }

  @Test
  void theProverNeedsStateAndJpfIsRefused() {
    Cli prove = run("check --engine prove", ring("correct stateless"));
    assertThat(prove.exit()).isEqualTo(2);
    assertThat(prove.err()).contains("\"state\"");
    Cli jpf = run("check --engine jpf", ring("correct"));
    assertThat(jpf.exit()).isEqualTo(2);
    assertThat(jpf.err()).contains("JPF cannot run an outside program");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          check                                    | give --program
          check lelann --program x                 | not both
          check lelann --winner max                | only for --program
          check --program x --winner tallest       | any, max or min
          check --program x --like nobody          | unknown algorithm
          check --program=                         | needs a command
          check --program x --reply-timeout 0      | above 0
          check --program x --like hive --topology ring:3 | needs a hive
          """)
  void misuseIsNamed(String line, String cause) {
    Cli cli = Cli.run(line);

    assertThat(cli.exit()).isEqualTo(2);
    assertThat(cli.err()).contains(cause);
  }

  private static String orNone(String options) {
    return options == null ? "" : options;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          check --ids 1,2 | endless stateless | gives no "state"
          check --ids 1,2 | endless counting  | keeps growing
          run --ids 1,2   | endless stateless | gives no "state"
          """)
  void aLongRunThatShowsNoLoopIsNoViolation(String line, String variant, String reason) {
    Cli cli = run(line, ring(variant));

    assertThat(cli.exit()).as(cli.toString()).isEqualTo(3);
    assertThat(cli.out()).contains(reason);
  }
}
