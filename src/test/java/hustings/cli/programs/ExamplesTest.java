package hustings.cli.programs;

import static hustings.cli.programs.Programs.quoted;
import static hustings.cli.programs.Programs.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Python and JavaScript elections under examples/. */
class ExamplesTest {
  private static final Path EXAMPLES = Cli.ROOT.resolve("examples");
  private static final String CHANG_ROBERTS = python("chang_roberts.py");
  private static final String HIVE = python("hive.py");
  private static final String BULLY = "node " + quoted(EXAMPLES.resolve("javascript/bully.cjs"));

  @Test
  void changRobertsHolds() {
    assertHolds(run("check --json --like chang-roberts --topology ring:1..4", CHANG_ROBERTS));
    assertHolds(run("check --json --links unordered --duplicates 1 --ids 2,3,1", CHANG_ROBERTS));
  }

  @Test
  void theHiveIsProvedAtSizeOneByDefault() {
    Cli cli = run("check --json --engine prove --ids random:1", HIVE);

    assertHolds(cli);
    assertThat(cli.json().get("scope").asText()).contains("on hive:1;");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"hive:2", "hive:3 --starters 100 --failed 7", "honeycomb:3 --schedule random"})
  void theHiveCostsWhatTheReferenceDoes(String network) {
    JsonNode reference = Cli.run("run hive --json --topology " + network).json();
    JsonNode program = run("run --json --like hive --topology " + network, HIVE).json();

    assertThat(program.get("verdict").asText()).isEqualTo("passed");
    assertThat(program.get("leaders")).isEqualTo(reference.get("leaders"));
    assertThat(program.get("messages")).isEqualTo(reference.get("messages"));
  }

  @Test
  @Tag("long")
  void theHiveIsProvedAtSizeTwo() {
    assertHolds(run("check --json --like hive --topology hive:2 --ids random:1", HIVE));
  }

  @Test
  void bullyNoticesACrashByItsHeartbeat() {
    assertHolds(run("check --json --crashes 1 --recoveries 1 --ids 1,2,3", BULLY));
    assertHolds(run("check --json --like bully --crashes 1 --ids 3,1,2", BULLY));
  }

  @Test
  void earlyHeartbeatsPileUpWithoutEndUnlessCopiesAreMerged() {
    String check = "check --json --timeouts early --ids 1,2 --engine explore --max-states 5000";
    Cli unreduced = run(check + " --no-reduce", BULLY);

    assertThat(unreduced.exit()).as(unreduced.toString()).isEqualTo(3);
    assertHolds(run(check, BULLY));
  }

  private static void assertHolds(Cli cli) {
    assertThat(cli.json().get("verdict").asText()).as(cli.toString()).isEqualTo("holds");
  }

  private static String python(String file) {
    return "python3 -B " + quoted(EXAMPLES.resolve("python").resolve(file));
  }
}
