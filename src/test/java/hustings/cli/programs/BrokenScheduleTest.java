package hustings.cli.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Cli;
import hustings.verify.api.Election;
import hustings.verify.program.BrokenProgramException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A program that fails on an input is shown the whole way there. */
class BrokenScheduleTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "check --topology ring:3, exits, exited with status 3, 2",
    "run --topology ring:6, exits, exited with status 3, 7",
    "campaign, exits, exited with status 3, 2",
    "check --topology ring:3, no-such-port, there is no port 7, 2",
    "check --topology ring:3, hangs, no reply within, 2"
  })
  void theScheduleIsShortAndReplays(String command, String how, String problem, int steps) {
    Path trace = folder.resolve("trace.json");
    String options = " --json --reply-timeout " + (how.equals("hangs") ? 2 : 10) + " --program";
    Cli cli = Cli.run(command + options, rogue(how), "--trace", trace);
    assertThat(cli.json().path("trace").asText()).as("%s", cli).isEqualTo(trace.toString());

    for (Cli each :
        new Cli[] {
          cli, Cli.run("replay --json", trace), Cli.run("replay" + options, rogue(how), trace)
        }) {
      JsonNode result = each.json();
      assertThat(each.exit()).as("%s", each).isEqualTo(4);
      assertThat(result.path("reason").asText()).contains(problem);
      assertThat(result.path("traceLength").asInt()).as("%s", each).isEqualTo(steps);
    }
  }

  @Test
  void aFailureOnTheVeryFirstStartHasItsScheduleToo() {
    Cli cli =
        Cli.run(
            "check --topology ring:2 --program",
            "while read line; do case $line in *'\"start\"'*) exit 5;; esac; echo '{}'; done");
    assertThat(cli.exit()).as("%s", cli).isEqualTo(4);
    assertThat(cli.out()).startsWith("broken\n").containsPattern("1\\. node .* starts\n.*status 5");
  }

  @Test
  void theJavaApiTellsTheSchedule() {
    Election election = Election.program(rogue("exits")).on("ring:3").ids(5, 9, 7);
    for (Runnable call : new Runnable[] {election::assertHolds, election::assertRuns}) {
      assertThatThrownBy(call::run)
          .isInstanceOf(BrokenProgramException.class)
          .hasMessageContainingAll(
              "exited with status 3", "1. node ", "2. node ", "receives token");
    }
  }

  private static String rogue(String how) {
    return Programs.python("rogue.py", how);
  }
}
