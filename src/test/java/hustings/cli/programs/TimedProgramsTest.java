package hustings.cli.programs;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs that run for ever, toss coins, read the clock and have properties of their own. */
class TimedProgramsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          missed3.py bug  |                            | violated
          missed3.py      | --crashes 1                | holds
          nobeat.py fixed | --crashes 1                | holds
          flapping.py     | --ids 1,2 --starters all   | violated: settling
          oneshot_hb.py   |                            | holds
          unfair_loop.py  | --ids 1,2,3 --starters all | holds
          """)
  void theVerdictIsRight(String election, String options, String verdict) {
    String command =
        "PYTHONPATH=%s python3 -B %s/%s"
            .formatted(
                Programs.quoted(Cli.ROOT.resolve("adapters")),
                Programs.quoted(Programs.resource("cases")),
                election);
    Cli check = Programs.run("check " + Objects.requireNonNullElse(options, ""), command);

    assertThat(check.out()).as("%s", check).startsWith(verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          check                                  |               | holds               | drew-one was seen
          check --set range=3 --properties won   |               | holds               | range=3
          check --set range=3                    |               | violated: small     | chooses 2 at random
          check                                  | init          | violated: agreement | chooses 2 at random
          check                                  | sampled       | passed              | only some values
          check --set range=3                    | sampled       | violated: small     | chooses 2 at random
          check                                  | stuck         | violated            | can repeat for ever
          check                                  | stuck sampled | inconclusive        | only samples
          check                                  | clock         | broken              | reads the clock at lottery.py:1
          check                                  | escape        | broken              | lottery.py:2: started a thread
          run                                    | clock         | passed              | leader
          run --drift 10                         | clock late    | violated: agreement | reads the clock:
          campaign --tries 20 --topology complete:2 | clock late    | violated: agreement | reads the clock:
          """)
  void eachAdditionToTheProtocolCounts(String line, String modes, String verdict, String words) {
    String program = Programs.python("lottery.py", Objects.requireNonNullElse(modes, ""));
    Path trace = folder.resolve("lottery.trace.json");
    Cli cli = Programs.run(line + " --ids 1,2 --trace " + trace, program);

    assertThat(cli.out()).as("%s", cli).startsWith(verdict).contains(words);
    if (verdict.startsWith("violated")) {
      assertThat(Cli.run("replay", trace).out()).contains("answers recorded", words, "is violated");
      assertThat(Programs.run("replay " + trace, program).out()).contains(words, "is violated");
    }
  }

  @Test
  void aTraceOfJavaWithCoinsAndPropertiesNeedsNoCode() throws IOException {
    Path source =
        Programs.write(
            folder.resolve("Dice.java"),
            """
        import hustings.model.*;
        import java.util.*;

        public class Dice implements Algorithm<Dice.State, String> {
          record State(OptionalLong leader, int sum) implements NodeState {}

          public Spec spec() { return Spec.of("dice", Networks.ANY).parameter("sides", 2).build(); }

          public List<Requirement<State>> properties() {
            return List.of(Requirement.always("low", nodes -> nodes.state(0).sum() < 4));
          }

          public State initial(Node self) { return new State(OptionalLong.empty(), 0); }

          public State start(Node self, State state, Outbox<String> out) {
            out.set("again", 10, 20);
            return timeout(self, state, "", out);
          }

          public State receive(Node self, State state, int port, String message, Outbox<String> out) { return state; }

          public State timeout(Node self, State state, String name, Outbox<String> out) {
            return new State(OptionalLong.of(self.id()), state.sum() + out.choose((int) self.parameter("sides")));
          }
        }
        """);
    Path trace = folder.resolve("dice.trace.json");
    Cli check =
        Cli.run("check --json --topology complete:1 --set sides=3 --trace " + trace, source);
    Files.delete(source);
    Cli replay = Cli.run("replay --json", trace);

    assertThat(replay.json().path("property").asText()).as("%s", replay).isEqualTo("low");
    assertThat(replay.json().get("detail")).isEqualTo(check.json().get("detail"));
  }

  @Test
  @Tag("long")
  void aTickingElectionHoldsWithNoOptions() {
    theVerdictIsRight("ticks.py", "", "holds");
  }

  /**
   * Each run ends, and is new to the node: their costs must not add up to a node that never does.
   */
  @Test
  @Tag("long")
  void aCampaignOnFixedIdsIsNotTakenForOneEndlessRun() {
    String campaign = "campaign --topology ring:1 --ids 1 --tries 400";
    Cli result = Programs.run(campaign, Programs.python("dawdler.py", ""));
    assertThat(result.out()).as("%s", result).startsWith("passed");
  }
}
