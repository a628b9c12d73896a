package hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckCommandTest {
  @TempDir Path folder;

  @Test
  void holdsSaysItsScope() {
    Cli check =
        Cli.run("check chang-roberts --topology ring:5 --ids descending --no-reduce --json");
    assertThat(check.exit()).isZero();
    assertThat(check.out().strip())
        .isEqualTo(
            "{\"verdict\":\"holds\",\"engine\":\"explore\",\"scope\":\"chang-roberts on ring:5; descending ids;"
                + " any starters; fifo links; no faults\",\"configurations\":1,\"states\":489,\"transitions\":1428}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "lelann --ids 1,2 --links unordered | validity | [1,2]",
        "chang-roberts --ids 3,1,2 --losses 1 | completion | [3,1,2]",
        "van-leeuwen-tan-published --ids 1,3,2,4 | agreement | [1,3,2,4]",
        "van-leeuwen-tan-shortcut --ids 1,2,7,3,4,8,5,6 | agreement | [1,2,7,3,4,8,5,6]",
        "bully --ids 1,2 --losses 1 | validity | [1,2]"
      })
  void aViolationComesWithATraceThatReplays(String arguments, String property, String ids) {
    Path trace = folder.resolve("not yet made").resolve("trace.json");
    Cli check = Cli.run("check " + arguments + " --json --trace", trace);
    JsonNode json = check.json();
    assertThat(check.exit()).isEqualTo(1);
    assertThat(json.get("property").asText()).isEqualTo(property);
    assertThat(json.get("ids")).hasToString(ids);
    Cli replay = Cli.run("replay", trace);
    assertThat(replay.exit()).isEqualTo(1);
    assertThat(replay.out()).contains(property + " is violated: " + json.get("detail").asText());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "check chang-roberts --ids 1,2,1 | duplicate id 1",
        "check chang-roberts --topology ring:4 --ids 1,2,3 | 4 nodes, but 3 ids",
        "check chang-roberts --topology path:4 | needs a one-way ring",
        "check chang-robert | unknown algorithm 'chang-robert'",
        "check lelann --topology donut:3 | donut",
        "check lelann --ids 1,two | --ids '1,two'",
        "check lelann --ids 1,99999999999999999999 | --ids",
        "check lelann --starters 9 | has no node 9",
        "check lelann --starters 99999999999 | out of range",
        "check hive --failed (9,9,9,9) | name of one node",
        "check lelann --losses -1 | negative",
        "check lelann --links leaky | --links",
        "check lelann --threads 0 | --threads",
        "check lelann --timeout 0 | --timeout",
        "check lelann --max-states 0 | --max-states",
        "check lelann --shard half | I/N",
        "check lelann --frobnicate | --frobnicate",
        "replay no-such-file.json | no such file",
        "merge no-such-file.jsonl | no such file",
        "frobnicate | frobnicate"
      })
  void badInputGetsOneLineNamingTheCause(String line, String cause) {
    Cli run = Cli.run(line);
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).hasLineCount(1).contains(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--topology ring:6 --max-states 20",
        "--topology ring:14 --no-reduce --timeout 0.05",
        "--engine jpf --jpf-home nowhere"
      })
  void aLimitOrAMissingEngineIsInconclusive(String options) {
    Cli run = Cli.run("check chang-roberts --ids descending --json " + options);
    assertThat(run.exit()).isEqualTo(3);
    assertThat(run.json().get("verdict").asText()).isEqualTo("inconclusive");
    assertThat(run.json().get("reason").asText()).contains("--");
  }

  @Test
  void aNodeMayBeNamedByItsCoordinates() {
    assertThat(
            Cli.run("check hive --topology hive:1 --engine prove --failed", "(1, 0, 1, 0)").out())
        .contains("failed leader at node 4");
  }

  @Test
  void listShowsEveryAlgorithmAndWhichAreWrong() {
    assertThat(Cli.run("list").out()).contains("chang-roberts: ", "at most N(N+1)/2 + N", "WRONG:");
    assertThat(Cli.run("list --json").json().get("algorithms").findValuesAsText("name"))
        .contains("lelann", "hive", "bully");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "verify",
        "check",
        "run",
        "campaign",
        "compare",
        "replay",
        "merge",
        "conform",
        "validate",
        "vectors",
        "new",
        "topology"
      })
  void everyCommandHasHelpWithAnExample(String command) {
    Cli help = Cli.run(command + " --help");
    assertThat(help.exit()).isZero();
    assertThat(help.out()).contains("Example").contains("  hustings " + command);
  }

  @Test
  void completionKnowsTheCommandsAndOptions() {
    assertThat(Cli.run("generate-completion").out())
        .contains("complete -F", "campaign", "--no-reduce");
    assertThat(Cli.run("--version").out()).startsWith("hustings ");
  }
}
