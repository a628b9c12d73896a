package hustings.cli.oracle;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OracleExamplesTest {
  private static final Path CENSUS = Cli.ROOT.resolve("examples/algorithm/Census.java");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "check --engine explore --duplicates 1 --links unordered, holds",
    "check --engine prove, holds",
    "check --losses 1, violated",
    "run, passed",
    "campaign --tries 10, passed"
  })
  void aUsersFileHasEveryEngine(String command, String verdict) {
    Cli cli = Cli.run(command + " --topology complete:3 --json", CENSUS);
    assertThat(cli.json().get("verdict").asText()).as(cli.toString()).isEqualTo(verdict);
  }

  @Test
  void aCopyIsChangedCheckedAndCompared() throws IOException {
    Path copy = folder.resolve("new folder/FastRing.java");
    assertThat(Cli.run("new --json --from chang-roberts", copy).json().get("name").asText())
        .isEqualTo("fast-ring");
    assertThat(Cli.run("compare --topology ring:4..5 chang-roberts", copy).out())
        .contains("fast-ring");
    String changed = Files.readString(copy).replace("&& !state.awake()", "&& false");
    Files.writeString(copy, changed);
    assertThat(Cli.run("check", copy).out()).contains("violated: completion", "fast-ring");

    Cli again = Cli.run("new --from lelann", copy);
    assertThat(again.exit()).isEqualTo(2);
    assertThat(again.err()).contains("exists already");
    assertThat(copy).hasContent(changed);

    Files.writeString(copy, "\n\nclass {");
    Cli refused = Cli.run("check", copy);
    assertThat(refused.exit()).isEqualTo(2);
    assertThat(refused.err()).contains(copy + ":3:").hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource({
    "my-ring.java, mine",
    "Node.java, mine",
    "Mine.java, hive",
    "Mine.java, a\"b",
    "Mine.txt, mine"
  })
  void aCopyNeedsNamesThatWork(String file, String name) {
    assertThat(Cli.run("new --from lelann --name", name, folder.resolve(file)).exit()).isEqualTo(2);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void theLogsOfRealProcessesAreExplained() throws IOException, InterruptedException {
    assertThat(python("examples/tcp-ring/ring.py", folder.resolve("logs"))).isZero();
    List<Path> logs;
    try (Stream<Path> files = Files.list(folder.resolve("logs"))) {
      logs = files.toList();
    }
    Cli accepted = Cli.run("validate chang-roberts --json", logs.toArray());
    assertThat(accepted.json().get("verdict").asText()).as(accepted.toString()).isEqualTo("passed");
    assertThat(accepted.json().get("nodes").intValue()).isEqualTo(5);

    Cli otherAlgorithm = Cli.run("validate lelann --json", logs.toArray());
    assertThat(otherAlgorithm.exit()).isEqualTo(1);
    assertThat(otherAlgorithm.json().has("line")).isTrue();
    assertThat(Cli.run("validate chang-roberts", logs.get(0)).err())
        .contains("there is no log of its peer");
  }

  @Test
  void vectorsPassACorrectProgramAndFailEachMistakenOne() throws IOException, InterruptedException {
    Path vectors = folder.resolve("vectors.json");
    assertThat(Cli.run("vectors chang-roberts --output", vectors).out()).contains("branches");
    Path ring = Cli.ROOT.resolve("src/test/resources/programs/ring.py");
    assertThat(python("examples/vectors/run_vectors.py", vectors, "python3", ring, "correct"))
        .isZero();
    for (String mistake :
        List.of(
            "text",
            "consecutive",
            "zero-is-none",
            "32-bit",
            "endless",
            "forgetful-followers",
            "never-stands",
            "late-clears",
            "counts-twice")) {
      assertThat(python("examples/vectors/run_vectors.py", vectors, "python3", ring, mistake))
          .as(mistake)
          .isEqualTo(1);
      assertThat(folder.resolve("output.txt")).content().contains("expected");
    }
  }

  @Test
  void aProgramIsGivenTheCoinsOfTheReference() throws IOException, InterruptedException {
    Path draws = Cli.ROOT.resolve("src/test/resources/programs/draws.py");
    String conform = "conform itai-rodeh --topology ring:2 --ids ascending --set range=3 --program";
    assertThat(Cli.run(conform, "python3 '" + draws + "'").out()).startsWith("holds");
    assertThat(Cli.run(conform, "python3 '" + draws + "' narrow").out())
        .contains("violated", "\"coins\":[3]", "\"coins\":[2]");

    Path vectors = folder.resolve("vectors.json");
    assertThat(Cli.run("vectors itai-rodeh --set range=3 --output", vectors).exit()).isZero();
    assertThat(python("examples/vectors/run_vectors.py", vectors, "python3", draws)).isZero();
    assertThat(python("examples/vectors/run_vectors.py", vectors, "python3", draws, "narrow"))
        .isOne();
    assertThat(folder.resolve("output.txt")).content().contains("expected {\"choose\": 3}");
  }

  @Test
  void aProgramsDiskIsTestedThroughARestart() throws IOException, InterruptedException {
    Path rafts = Cli.ROOT.resolve("src/test/resources/programs/rafts.py");
    String conform = "conform raft --topology complete:2 --ids 1,2 --terms 1 --program";
    assertThat(Cli.run(conform, "python3 -B '" + rafts + "' Raft").out()).startsWith("holds");
    assertThat(Cli.run(conform, "python3 -B '" + rafts + "' VoteNotStored").out())
        .startsWith("violated: conformance")
        .contains("\"stored\":[1,null]");
    Path vectors = folder.resolve("vectors.json");
    assertThat(Cli.run("vectors raft --output", vectors).exit()).isZero();
    String runner = "examples/vectors/run_vectors.py";
    assertThat(python(runner, vectors, "python3", "-B", rafts, "Raft")).isZero();
    assertThat(python(runner, vectors, "python3", "-B", rafts, "VoteNotStored")).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"version\": 1, \"cas", "[]", "{\"version\": 1}"})
  void theRunnerNamesAFileThatHoldsNoVectors(String text) throws IOException, InterruptedException {
    Path file = Files.writeString(folder.resolve("broken.json"), text);
    assertThat(python("examples/vectors/run_vectors.py", file, "true")).isOne();
    assertThat(folder.resolve("output.txt")).content().contains("broken.json").hasLineCount(1);
  }

  private int python(String script, Object... arguments) throws IOException, InterruptedException {
    List<String> command =
        Stream.concat(Stream.of("python3", Cli.ROOT.resolve(script)), Stream.of(arguments))
            .map(Object::toString)
            .toList();
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("output.txt").toFile())
            .start();
    try {
      assertThat(process.waitFor(120, SECONDS)).isTrue();
      return process.exitValue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
