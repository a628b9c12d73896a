package hustings.cli.programs;

import static hustings.cli.programs.Programs.python;
import static hustings.cli.programs.Programs.quoted;
import static hustings.cli.programs.Programs.ring;
import static hustings.cli.programs.Programs.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the protocol promises to a program, seen from the program's side. */
class ProtocolFeaturesTest {
  @TempDir Path folder;

  @Test
  void roundsAreGivenToAProgramThatDeclaresThem() {
    assertThat(run("check --topology path:3 --ids 1,2,3", python("flood.py", "rounds")).out())
        .startsWith("holds")
        .contains("synchronous rounds", "silent for a round was trusted");
  }

  @Test
  void aRunInRoundsReplaysFromItsTrace() {
    Path trace = folder.resolve("rounds.trace.json");
    String check = "check --topology path:2 --ids 1,2 --losses 1 --trace " + trace;

    assertThat(run(check, python("flood.py", "rounds")).exit()).isOne();
    assertThat(Cli.run("replay", trace).out()).contains("ends the round", "validity is violated");
  }

  @Test
  void aTimerSetAtInitRunsFromTheFirstInput() {
    String check = "check --json --topology path:2 --ids 1,2";

    assertThat(run(check, python("flood.py", "timer")).exit()).isZero();
    assertThat(run(check + " --timeouts early", python("flood.py", "timer")).out())
        .contains("\"property\":\"validity\"");
  }

  @Test
  void initListsThePortsThatAreDown() {
    Cli cli = run("check --topology complete:3 --crashed each", python("flood.py", "links"));

    assertThat(cli.out()).startsWith("holds");
  }

  @Test
  void likeEnforcesAOneWayRing() {
    Cli cli = run("check --like chang-roberts", python("flood.py", "timer"));

    assertThat(cli.exit()).isOne();
    assertThat(cli.out()).contains("sent to its predecessor");
  }

  @Test
  void aProgramIsAskedLittleAndStartsOnlyWhenFresh() throws IOException {
    Path log = folder.resolve("inputs");
    JsonNode result =
        run(
                "check --json --no-reduce --threads 4 --ids 6,5,4,3,2,1",
                "tee -a " + quoted(log) + " | " + ring("correct"))
            .json();
    List<String> inputs = Files.readAllLines(log);

    assertThat(result.get("verdict").asText()).isEqualTo("holds");
    assertThat(inputs.size()).isLessThan(result.get("transitions").asInt() / 10);
    for (int index = 0; index < inputs.size(); index++) {
      if (inputs.get(index).contains("\"start\"")) {
        assertThat(inputs.get(index - 1)).contains("\"init\"");
      }
    }
  }

  @Test
  void storedResultsAreNotResumedForAChangedProgram() throws IOException {
    Path script = Files.copy(Programs.resource("programs/ring.py"), folder.resolve("my ring.py"));
    String check = "check --topology ring:2 --results " + folder.resolve("results.jsonl");
    String program = "python3 " + quoted(script) + " correct";

    assertThat(run(check, program).exit()).isZero();
    assertThat(run(check, program).err()).contains("add --unchanged");
    assertThat(run(check + " --unchanged", program).out()).contains("read from the results file");
    assertThat(Cli.run("merge", folder.resolve("results.jsonl")).out()).contains("was trusted");
    Files.writeString(script, Files.readString(script) + "# changed\n");
    assertThat(run(check + " --unchanged", program).exit()).isEqualTo(2);
  }

  @Test
  void noResultOfABrokenProgramIsStored() {
    Path results = folder.resolve("results.jsonl");
    String check = "check --topology ring:2 --ids all --unchanged --results " + results;
    String program = python("rogue.py", "differs-by-process");

    assertThat(run(check, program).exit()).isEqualTo(4);
    assertThat(run(check, program).exit()).isEqualTo(4);
    assertThat(Cli.run("merge", results).exit()).isNotZero();
  }
}
