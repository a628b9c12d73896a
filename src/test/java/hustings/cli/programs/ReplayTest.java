package hustings.cli.programs;

import static hustings.cli.programs.Programs.quoted;
import static hustings.cli.programs.Programs.resource;
import static hustings.cli.programs.Programs.ring;
import static hustings.cli.programs.Programs.run;
import static hustings.cli.programs.Programs.write;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples under traces/ were written by the first release, and must never be rewritten. */
class ReplayTest {
  private static final Path LOST_TOKEN = resource("traces/lost-token.trace.json");
  private static final Path ENDLESS = resource("traces/endless-program.trace.json");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "lost-token, completion",
    "endless-program, termination",
    "overrun-program, bound",
    "timers-program, validity"
  })
  void aStoredSampleOpens(String name, String property) {
    Cli cli = Cli.run("replay --json", resource("traces/" + name + ".trace.json"));

    assertThat(cli.exit()).isOne();
    assertThat(cli.json().get("property").asText()).isEqualTo(property);
    assertThat(cli.out().contains("answers recorded")).isEqualTo(name.endsWith("program"));
  }

  @Test
  void theCommandInATraceIsNeverRun() throws IOException {
    Path mark = folder.resolve("mark");
    Path trace = folder.resolve("t.json");
    String program = "touch " + quoted(mark) + "; " + ring("never-stands");
    assertThat(run("check --trace " + trace, program).exit()).isOne();
    Files.delete(mark);

    assertThat(Cli.run("replay", trace).exit()).isOne();
    assertThat(mark).doesNotExist();
    assertThat(run("replay " + trace, program).out())
        .contains("completion is violated")
        .doesNotContain("answers recorded");
    assertThat(mark).exists();
  }

  @Test
  void aSourceFileIsNeededOnlyToRunItAgain() throws IOException {
    String source =
        Files.readString(
                Cli.ROOT.resolve("model/src/main/java/hustings/model/algorithms/ChangRoberts.java"))
            .replace("package hustings.model.algorithms;", "")
            .replace("\"chang-roberts\"", "\"mine\"")
            .replace("&& !state.awake()", "&& false");
    Path java = write(folder.resolve("ChangRoberts.java"), source);
    Path trace = folder.resolve("t.json");
    assertThat(Cli.run("check", java, "--trace", trace).exit()).isOne();

    assertThat(Cli.run("replay", trace, "--algorithm", java).exit()).isOne();
    assertThat(Cli.run("replay", trace, "--algorithm", "chang-roberts").out())
        .contains("passed", "when the trace was saved, it broke completion");
    Files.delete(java);
    assertThat(Cli.run("replay", trace).out())
        .contains("answers recorded", "completion is violated");
    assertThat(replayEdited(LOST_TOKEN, "\"chang-roberts\"", "\"" + java + "\"").err())
        .contains("unknown algorithm");
  }

  private String alone(String command) {
    return command + " --topology ring:1 --ids 1 --trace " + folder.resolve("loop.json");
  }

  private void assertLoopIsConfirmed(String command) {
    assertThat(run(alone(command), Programs.python("laps.py", "0")).out())
        .contains("termination", ",000 times with no merging");
  }

  @Tag("long")
  @ParameterizedTest
  @ValueSource(strings = {"run", "campaign"})
  void aSampledLoopIsConfirmedAsFar(String command) {
    assertLoopIsConfirmed(command);
  }

  @Test
  void aLoopThatTheProgramLeavesIsReportedNowhere() {
    assertLoopIsConfirmed("check");

    String replay = "replay " + folder.resolve("loop.json");
    for (String line : List.of(replay, alone("check"), alone("run"), alone("campaign"))) {
      Cli ending = run(line, Programs.python("laps.py", "1000"));
      assertThat(ending.out() + ending.err()).contains("leaves something out");
      assertThat(ending.exit()).isEqualTo(4);
    }
  }

  @Test
  void aProgramIsTakenThroughTheEventsAgain() {
    assertThat(run("replay " + ENDLESS, ring("endless")).out())
        .contains("termination is violated", "times with no merging");
    assertThat(run("replay " + LOST_TOKEN, ring("correct")).exit()).isOne();
    assertThat(run("replay " + ENDLESS, ring("correct")).err()).contains("cannot happen");
    assertThat(run("replay " + ENDLESS, "exit 1").exit()).isEqualTo(4);
  }

  @Test
  void aDifferenceFromTheReferenceIsComparedAgain() {
    Path trace = folder.resolve("t.json");
    assertThat(run("conform chang-roberts --trace " + trace, ring("text")).exit()).isOne();

    assertThat(Cli.run("replay", trace).out())
        .contains("answers recorded", "conformance is violated");
    assertThat(run("replay " + trace, ring("text")).exit()).isOne();
    assertThat(run("replay " + trace, ring("correct")).exit()).isZero();
    assertThat(Cli.run("replay", trace, "--algorithm", "chang-roberts").exit()).isZero();
  }

  @Test
  void aLongRunThatWasStoredAsAViolationIsNoneOnTheProgram() {
    Cli cli =
        run("replay " + resource("traces/overrun-program.trace.json"), ring("endless stateless"));

    assertThat(cli.out())
        .contains("when the trace was saved, it broke bound", "breaks no property");
  }

  @Test
  void messagesThatNoLongerMatchAreReported() throws IOException {
    Cli renamed = run("replay " + ENDLESS, ring("renamed"));
    assertThat(renamed.exit()).isEqualTo(2);
    assertThat(renamed.err()).contains("no longer matches", "token(id=", "probe(id=");

    Cli edited = replayEdited(LOST_TOKEN, "\"type\":\"token\"", "\"type\":\"ticket\"");
    assertThat(edited.exit()).isEqualTo(2);
    assertThat(edited.err()).contains("step 2 no longer matches");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version": 1    | "version": 3       | version 3
          "loopStart":    | "loopStart": 99, "x": | "loopStart" must be
          "to":           | "to":9999,"x":     | no recorded state
          "winner":"any"  | "winner":"me"      | "winner" takes
          "states":       | "other":           | "states" is missing
          "answers": [    | "answers": [1,     | list of objects
          "node":0        | "node":7           | cannot happen
          """)
  void aDamagedTraceIsRefusedWithTheCause(String text, String edit, String cause)
      throws IOException {
    Cli cli = replayEdited(ENDLESS, text, edit);

    assertThat(cli.exit()).isEqualTo(2);
    assertThat(cli.err()).contains("edited.json", cause);
  }

  private Cli replayEdited(Path trace, String text, String edit) throws IOException {
    return Cli.run(
        "replay",
        write(folder.resolve("edited.json"), Files.readString(trace).replace(text, edit)));
  }
}
