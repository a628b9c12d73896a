package hustings.cli.programs;

import static hustings.cli.programs.Programs.python;
import static hustings.cli.programs.Programs.quoted;
import static hustings.cli.programs.Programs.run;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.cli.Cli;
import hustings.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a program does, Hustings says what it was, ends, and leaves nothing running. */
@Timeout(180)
class MisbehaviourTest {
  private static final String CHECK = "check --json --threads 1 --ids 5,9,7";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          exits         | exited with status 3         | before:  {"type":"init"
          closes-output | closed its output            | (nothing)
          not-json      | not JSON                     | got a token!
          two-on-a-line | not JSON                     | {} {}
          not-an-object | must be a JSON object        | [1, 2]
          twice         | replied twice                | extra:   {"send"
          twice-slowly  | replied twice                | extra:   {"send"
          floods        | floods its output            | xxxxxxxx
          no-such-port  | there is no port 7           | "port":7
          no-such-peer  | 999, which is not a neighbour | "to":999
          no-message    | needs a "message"            | {"port":1}
          unknown-field | "sends" is not a field       | {"sends":[]}
          leader-as-text | must be an id, as a number  | {"leader":"9"}
          bad-timer     | must give each timer         | "answer":-1
          random        | not deterministic            | earlier: {
          differs-by-process | not deterministic       | earlier: {
          """)
  void theMessageGivesTheNodeTheInputTheLineAndStderr(String how, String problem, String line) {
    String reason = reason(run(CHECK, rogue(how)));

    assertThat(reason.lines().findFirst().orElseThrow()).contains(problem);
    assertThat(reason)
        .containsPattern("node: +node \\d \\(id \\d\\)")
        .contains(line, "about to misbehave")
        .hasSizeLessThan(3000);
    if (!reason.contains("an earlier one")) {
      assertThat(reason).containsPattern("input: +\\{\"type\":\"receive\".*\"token\"");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "floods-lines, replied twice",
    "floods-blanks, floods its output",
    "hides-state, in the same \"state\"",
    "hides-laps, in the same \"state\"",
    "bad-declares, '\"winner\" takes'",
    "declares-by-node, declare the same"
  })
  void otherMisbehaviourIsBroken(String how, String problem) {
    assertThat(reason(run("check --json", rogue(how)))).contains(problem);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sleep 100", "yes >&2", "printf '{}'; sleep 100"})
  void aProgramThatNeverRepliesIsNotWaitedFor(String program) {
    assertThat(reason(Cli.run(CHECK + " --reply-timeout 0.3 --program", program)))
        .contains("no reply within 0.3 s", "{\"type\":\"init\",\"protocol\":1,\"id\":5,");
  }

  @Test
  void aProgramThatNeverReadsIsNotWaitedFor() {
    // Init is then larger than a pipe holds.
    Cli cli =
        Cli.run("run --json --topology ring:20000 --reply-timeout 0.3 --program", "sleep 100");

    assertThat(reason(cli)).contains("no reply within");
  }

  @Test
  void aProgramThatCannotStartIsBroken() {
    assertThat(reason(run(CHECK, quoted(folder.resolve("absent")))))
        .contains("cannot start", "not found");
  }

  @Test
  void aSlowProgramIsStoppedAtTheTimeLimit() {
    Cli cli = run("check --json --timeout 0.1", "while read line; do sleep 0.5; echo '{}'; done");

    assertThat(cli.json().get("verdict").asText()).isEqualTo("inconclusive");
    assertThat(cli.exit()).isEqualTo(3);
  }

  @Test
  void blankLinesCarriageReturnsAndAFarewellAreHarmless() {
    String wrapped = Programs.ring("correct") + " | sed -u 's/$/\\r\\n/'; echo goodbye";

    assertThat(run(CHECK, wrapped).json().get("verdict").asText()).isEqualTo("holds");
  }

  @ParameterizedTest
  @CsvSource({"behaves, 0", "not-json, 4", "exits, 4"})
  @EnabledOnOs(OS.LINUX)
  void noProcessIsLeftBehind(String how, int exit) throws Exception {
    Path pids = folder.resolve("pids");

    assertThat(run(CHECK, rogue(how + " " + quoted(pids))).exit()).isEqualTo(exit);
    awaitAllDead(pids);
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "TERM"})
  @EnabledOnOs(OS.LINUX)
  void noProcessIsLeftBehindAfterASignal(String signal) throws Exception {
    Path pids = folder.resolve("pids");
    Process hustings =
        new ProcessBuilder(
                // A test that runs in the background would pass on that it ignores Ctrl-C.
                "env",
                "--default-signal=INT",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "check",
                "--reply-timeout=120",
                "--program",
                rogue("hangs " + quoted(pids)))
            .start();
    try {
      await(() -> Files.exists(pids) && Files.readAllLines(pids).size() == 4);
      assertThat(alive(pids)).hasSize(4);
      new ProcessBuilder("sh", "-c", "kill -s " + signal + " " + hustings.pid()).start().waitFor();

      assertThat(hustings.waitFor()).isGreaterThan(128);
      awaitAllDead(pids);
    } finally {
      hustings.destroy();
    }
  }

  private static void awaitAllDead(Path pids) throws Exception {
    assertThat(Files.readAllLines(pids)).hasSizeGreaterThanOrEqualTo(4);
    for (int tries = 0; tries < 200 && !alive(pids).isEmpty(); tries++) {
      Thread.sleep(50);
    }
    assertThat(alive(pids)).isEmpty();
  }

  /** A dead orphan that nothing has reaped still has a handle, but no command. */
  private static List<String> alive(Path pids) throws IOException {
    return Files.readAllLines(pids).stream()
        .filter(
            pid ->
                ProcessHandle.of(Long.parseLong(pid))
                    .flatMap(process -> process.info().command())
                    .isPresent())
        .toList();
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(50);
    }
  }

  private static String rogue(String arguments) {
    return "exec " + python("rogue.py", arguments);
  }

  private static String reason(Cli cli) {
    assertThat(cli.exit()).as(cli.toString()).isEqualTo(4);
    assertThat(cli.json().get("verdict").asText()).isEqualTo("broken");
    return cli.json().get("reason").asText();
  }
}
