package hustings.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Property;
import hustings.model.network.Violation;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.api.Election;
import hustings.verify.simulate.Schedule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A bug in a user's Java is never a crash or a hang of ours. */
class UsersBugsTest {
  private static final Path CASES = Cli.ROOT.resolve("src/test/resources/cases");
  private static final String WAIT = "new java.util.concurrent.Semaphore(0).acquire();";

  /** A right election for one node, with a place for a bug in each method. */
  private static final String LONE =
      """
      import hustings.model.*;
      import java.util.*;
      public class Lone implements Algorithm<Lone.State, String> {
        public record State(OptionalLong held) implements NodeState {
          public OptionalLong leader() { if (held.isPresent()) in("leader"); return held; }
          public boolean candidate() { if (held.isPresent()) in("candidate"); return false; }
        }
        public Lone() { in("constructor"); }
        public Spec spec() {
          in("spec");
          return Spec.of("lone", Networks.RING).bound("9", (n, s, f) -> { in("bound"); return 9; }).build();
        }
        public State initial(Node self) { in("initial"); return new State(OptionalLong.empty()); }
        public State start(Node self, State s, Outbox<String> out) {
          in("start");
          while ("flood".equals(PLACE)) out.send(1, "again");
          return new State(OptionalLong.of(self.id()));
        }
        public State receive(Node self, State s, int port, String m, Outbox<String> out) { return s; }
        static final String PLACE = "%s";
        static class Bad { static int n = Integer.parseInt("x"); }
        static class Mute extends Error { public String getMessage() { throw new Error(); } }
        static void in(String place) {
          try { if (place.equals(PLACE)) { %s } } catch (Throwable e) { Lone.<Error>sneak(e); }
        }
        @SuppressWarnings("unchecked")
        static <T extends Throwable> void sneak(Throwable e) throws T { throw (T) e; }
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "check, Todo, java.lang.Error: not implemented",
    "run, Todo, java.lang.Error: not implemented",
    "campaign, Todo, java.lang.Error: not implemented",
    "check, Static, java.lang.NumberFormatException",
    "run, Static, java.lang.NumberFormatException",
    "campaign, Static, java.lang.NumberFormatException"
  })
  void anErrorIsAViolationThatReplays(String command, String name, String thrown) {
    assertThrows(command, CASES.resolve(name + ".java"), thrown);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          check | start     | throw new java.io.IOException("disk"); | java.io.IOException: disk
          check | start     | throw new Throwable("bare");           | java.lang.Throwable: bare
          check | start     | throw new Mute();                      | Lone$Mute
          check | leader    | throw new Error("who");                | java.lang.Error: who
          check | candidate | throw new Error("me");                 | java.lang.Error: me
          check | initial   | throw new Error("new");                | java.lang.Error: new, in initial()
          run   | initial   | Bad.n++;                               | java.lang.NumberFormatException
          run   | bound     | throw new Error("sum");                | java.lang.Error: sum
          """)
  void soIsWhateverElseIsThrown(String command, String place, String bug, String thrown)
      throws IOException {
    assertThrows(command + " --topology ring:1", lone(place, bug), thrown);
  }

  @ParameterizedTest
  @ValueSource(strings = {"spec", "constructor"})
  void withNoSpecThereIsNothingToCheck(String place) throws IOException {
    Cli cli = Cli.run("check", lone(place, "throw new Mute();"));
    assertThat(cli.exit()).as("%s", cli).isEqualTo(2);
    assertThat(cli.err()).contains("Lone.java", "threw Lone$Mute");
  }

  @ParameterizedTest
  @CsvSource({"start, 'long[] all = new long[1 << 30];'", "flood, ''"})
  @Tag("long")
  void aHandlerThatNeedsMoreThanTheHeapIsToBlame(String place, String bug) throws Exception {
    Cli cli = launch("run --topology ring:1 --json", lone(place, bug));
    assertThat(cli.json().path("property").asText()).as("%s", cli).isEqualTo("exception");
    assertThat(cli.json().path("detail").asText()).contains("OutOfMemoryError");
  }

  @Test
  void aHandlerIsNotToBlameForAHeapThatWasFullAlready() throws Exception {
    String bug =
        "if (System.getProperties().get(0) == null) System.getProperties().put(0, new byte[40 << 20]);"
            + " byte[] some = new byte[30 << 20];";
    Cli cli = launch("check --topology ring:1", lone("start", bug));
    assertThat(cli.exit()).as("%s", cli).isEqualTo(3);
    assertThat(cli.out()).contains("memory ran out");
  }

  @ParameterizedTest
  @ValueSource(strings = {"check --threads 3 --ids all", "run", "campaign --threads 2"})
  void theTimeoutStopsAHandlerThatLoops(String command) throws Exception {
    Cli cli = launch(command + " --topology ring:4 --timeout 1", CASES.resolve("Loop.java"));
    assertThat(cli.exit()).as("%s", cli).isEqualTo(3);
    assertThat(cli.out())
        .contains("time ran out in receive()", "node:    node ", "msg(elected=false, id=")
        .containsPattern("at: +Loop.java:\\d+");
  }

  @ParameterizedTest
  @CsvSource({
    "check --topology ring:1, start, start()",
    "check --topology ring:1, initial, initial()",
    "check, spec, spec()",
    "check, constructor, making Lone",
    "run --topology ring:1, bound, the bound's formula",
    "conform chang-roberts --algorithm, start, start()"
  })
  void withNoTimeoutOneCallStillHasALimit(String command, String place, String named)
      throws IOException {
    Cli cli = Cli.run(command, lone(place, WAIT), "--reply-timeout", 0.5);
    assertThat(cli.exit()).as("%s", cli).isEqualTo(3);
    assertThat(cli.out()).contains(named + " did not return within 0.5 s", "Lone.java:");
  }

  @Test
  void theLimitIsForOneCallAndNotForMany() throws IOException {
    Path slow = lone("start", "Thread.sleep(40);");
    Cli cli = Cli.run("run --topology ring:1 --reply-timeout 1 --trace", folder.resolve("t"), slow);
    assertThat(cli.exit()).as("%s", cli).isZero();
  }

  @Test
  void aSuiteGoesOnToItsNextCheck() throws IOException {
    Path suite =
        Files.writeString(
            folder.resolve("suite.json"),
            """
            {"format": "hustings-suite", "version": 1, "checks": [
              {"name": "waits", "algorithm": "%s", "topology": "ring:1", "reply-timeout": 0.5},
              {"name": "next", "algorithm": "chang-roberts", "topology": "ring:2"}]}
            """
                .formatted(lone("start", WAIT)));
    Cli cli = Cli.run("verify --json", suite);
    assertThat(cli.exit()).as("%s", cli).isEqualTo(3);
    assertThat(cli.json().findValuesAsText("verdict")).containsSubsequence("inconclusive", "holds");
  }

  @Test
  void theJavaApiGivesUpOnAHandlerToo() throws IOException {
    Election waits = Election.named(lone("start", WAIT).toString()).on("ring:1");
    Duration brief = Duration.ofMillis(300);
    for (Election election : List.of(waits.timeout(brief), waits.replyTimeout(brief))) {
      for (Result result :
          List.of(
              election.check(),
              election.run(Schedule.LOCKSTEP).result(),
              election.conformTo(Algorithms.named("chang-roberts")))) {
        assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
      }
    }
    assertThatThrownBy(waits.replyTimeout(brief)::assertHolds)
        .hasMessageContaining("start() did not return");
  }

  @Test
  void theJavaApiTakesAnErrorForAViolation() {
    Result result = Election.named(CASES.resolve("Todo.java").toString()).on("ring:2").check();
    assertThat(result.violation()).extracting(Violation::property).isEqualTo(Property.EXCEPTION);
  }

  @Test
  void whatAnAlgorithmPrintsGoesToStderr() throws Exception {
    Cli cli = launch("check --topology ring:3 --json", CASES.resolve("Print.java"));
    assertThat(cli.out().lines()).hasSize(1);
    assertThat(cli.json().path("verdict").asText()).isEqualTo("holds");
    assertThat(cli.err()).contains("start ");
  }

  private void assertThrows(String command, Path file, String thrown) {
    Path trace = folder.resolve("trace.json");
    JsonNode found = Cli.run(command + " --json --trace", trace, file).json();
    assertThat(found.path("property").asText()).as("%s", found).isEqualTo("exception");
    assertThat(found.path("detail").asText()).contains("threw " + thrown);
    for (Cli replay :
        List.of(
            Cli.run("replay --json", trace),
            Cli.run("replay --json", trace, "--algorithm", file))) {
      assertThat(replay.exit()).as("%s", replay).isEqualTo(1);
      assertThat(replay.json().path("detail")).isEqualTo(found.path("detail"));
    }
  }

  private Path lone(String place, String bug) throws IOException {
    return Files.writeString(folder.resolve("Lone.java"), LONE.formatted(place, bug));
  }

  /** In a small JVM of its own, whose end also ends a thread that loops. */
  private Cli launch(String line, Path file) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-Xmx64m", "-XX:+UseG1GC", "-cp", System.getProperty("java.class.path")));
    command.add(Main.class.getName());
    command.addAll(List.of(line.split(" ", -1)));
    command.add(file.toString());
    Path err = folder.resolve("err");
    Process process = new ProcessBuilder(command).redirectError(err.toFile()).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Cli(process.waitFor(), out, Files.readString(err));
  }
}
