package hustings.cli.programs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Cli;
import hustings.verify.api.Election;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MpiTest {
  @TempDir static Path folder;
  private static MpiPrograms programs;

  @BeforeAll
  static void writeAdapter() {
    programs = new MpiPrograms(folder);
  }

  private static String election(String language, String variant) {
    return programs.command(Programs.resource("mpi/elections." + language)) + " " + variant;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          c  | wrong-tag       | completion  | rank 0 waits in MPI_Recv for tag 0 from any rank at elections.c:26, with tag-1(data=[1]) from rank 1 unread
          py | wrong-tag       | completion  | rank 0 waits in recv for tag 0 from any rank at elections.py:18
          c  | early-exit      | completion  | rank 1 waits in MPI_Recv for any tag from any rank at elections.c:26; rank 0 has ended
          py | early-exit      | completion  | rank 0 has ended
          c  | race            | agreement   | holds leader 1
          py | race            | agreement   | holds leader 1
          c  | impatient       | agreement   | holds leader 0
          c  | no-finalize     | exception   | rank 2 exits with status 0 without calling MPI_Finalize
          c  | stray-broadcast | completion  | rank 1 ends without joining the MPI_Bcast of rank 0
          c  | one-is-silent   | completion  | rank 1 ends without naming a leader
          c  | off-by-one      | validity    | the leader 2, which is no rank
          """)
  void thePlainCommandCatchesMistakes(
      String language, String variant, String property, String detail) {
    JsonNode result = MpiPrograms.run("check --json", election(language, variant)).json();
    assertThat(result.path("property").asText()).as("%s", result).isEqualTo(property);
    assertThat(result.path("detail").asText()).contains(detail);
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          c  | synchronous     | completion  | rank 0 waits in MPI_Ssend for rank 1 to receive tag 0
          c  | endless         | termination | for ever
          c  | no-modulo       | exception   | rank 1 gives MPI_Send the rank 2
          py | raises          | exception   | rank 2 raises ValueError: no such luck
          c  | one-seed        | validity    | the id of ranks 0, 1 alike
          """)
  void andRarerOnes(String language, String variant, String property, String detail) {
    thePlainCommandCatchesMistakes(language, variant, property, detail);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          c  | right           | holds  | complete:2..6 |
          c  | table           | holds  | complete:5    |
          c  | own-ids         | holds  | complete:4    | --topology ring:4
          c  | winner-prints   | holds  | complete:4    | --topology complete:4
          c  | root-prints     | holds  | complete:4    | --ids 0,1,2,3
          c  | followers-print | holds  | complete:4    | --topology complete:4
          c  | flood           | holds  | complete:3    | --topology complete:3 --winner max
          py | polls           | holds  | complete:2    | --topology complete:2
          c  | random          | passed | complete:3    | --topology complete:3
          c  | bully           | passed | complete:3    | --topology complete:3
          """)
  void rightProgramsPass(
      String language, String variant, String verdict, String sizes, String options) {
    String line = "check --json" + (options == null ? "" : " " + options);
    JsonNode result = MpiPrograms.run(line, election(language, variant)).json();
    assertThat(result.path("verdict").asText()).as("%s", result).isEqualTo(verdict);
    assertThat(result.path("scope").asText()).contains(" on " + sizes + ";");
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          c  | five-ranks      | holds  | complete:5    |
          c  | rank-3-starts   | holds  | complete:4..6 |
          py | table           | holds  | complete:2..4 |
          c  | polls           | holds  | complete:3    | --topology complete:3
          py | seeded          | holds  | complete:2    | --topology complete:2
          py | random          | passed | complete:2    | --topology complete:2
          c  | failed-leader   | passed | complete:3    | --topology complete:3
          py | bully           | passed | complete:2    | --topology complete:2
          """)
  void andSlowerOnes(
      String language, String variant, String verdict, String sizes, String options) {
    rightProgramsPass(language, variant, verdict, sizes, options);
  }

  @ParameterizedTest
  @CsvSource({"calls.c", "calls.py"})
  void callsDoWhatTheStandardSaysOnEverySchedule(String file) {
    String program = programs.command(Programs.resource("mpi/" + file));
    Cli cli = MpiPrograms.run("check --topology complete:3 --winner max", program);
    assertThat(cli.out()).startsWith("holds");
  }

  @ParameterizedTest
  @CsvSource({"c, MPI_Win_fence", "py, Comm.Spawn"})
  void anUnsupportedCallFailsWithItsName(String language, String name) {
    Cli cli = MpiPrograms.run("check", election(language, "unsupported"));
    assertThat(cli.exit()).isEqualTo(4);
    assertThat(cli.out()).contains(name);
  }

  @Test
  void optionsForTheWinnerAndTimeoutsApply() {
    assertThat(MpiPrograms.run("check --winner min", election("c", "right")).out())
        .contains("names the leader 1, but the smallest id is 0");
    assertThat(MpiPrograms.run("check --timeouts early", election("c", "bully")).out())
        .startsWith("violated: agreement");
  }

  @Test
  void aPatternThatNeverMatchesOrIsMissingIsExplained() {
    String program = election("c", "right");
    Cli never = Cli.run("check --leader-pattern", "boss (\\d+)", "--program", program);
    assertThat(never.exit()).isEqualTo(3);
    assertThat(never.out()).contains("matches nothing", "'the leader is 1'");
    assertThat(Programs.run("check", program).out()).contains("give --leader-pattern");
    assertThat(Cli.run("check --leader-pattern ( --program", program).exit()).isEqualTo(2);
    assertThat(MpiPrograms.run("check", "echo hello").out()).contains("hustings adapter mpi");
  }

  @ParameterizedTest
  @CsvSource({"wrong-tag", "race"})
  void tracesReplayWithAndWithoutTheProgram(String variant) {
    Path trace = folder.resolve(variant + ".json");
    String program = election("c", variant);
    JsonNode found = MpiPrograms.run("check --json --trace " + trace, program).json();
    assertThat(found.path("verdict").asText()).isEqualTo("violated");
    assertThat(Cli.run("replay --json", trace).json().get("detail")).isEqualTo(found.get("detail"));
    assertThat(Cli.run("replay --json", trace, "--program", program).json().get("detail"))
        .isEqualTo(found.get("detail"));
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource({"endless", "one-seed"})
  void soDoThoseWithLoopsAndSeeds(String variant) {
    tracesReplayWithAndWithoutTheProgram(variant);
  }

  @Test
  void suitesCampaignsAndTheApiTakeThePattern() {
    Election wrong = Election.program(election("c", "wrong-tag")).leaderPattern("is (\\d+)");
    assertThat(wrong.check().property()).isEqualTo("completion");
    String suite =
        """
        {"version": 1, "checks": [
          {"name": "race", "program": "%1$s", "leader-pattern": "is (\\\\d+)", "expect": {"verdict": "violated"}},
          {"name": "runs", "command": "campaign", "program": "%2$s", "leader-pattern": "is (\\\\d+)", "tries": 5}]}
        """
            .formatted(election("c", "race"), election("c", "own-ids"));
    Cli cli = Cli.run("verify", Programs.write(folder.resolve("suite.json"), suite));
    assertThat(cli.exit()).as("%s", cli).isZero();
  }
}
