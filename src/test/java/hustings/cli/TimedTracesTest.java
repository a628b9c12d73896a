package hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Time, coins and loops in the traces that the commands store and show. */
class TimedTracesTest {
  private static final Path RESOURCES = Cli.ROOT.resolve("src/test/resources");

  @TempDir Path folder;

  @Test
  void storedResultsWithBeatsStillMerge() {
    Cli early = Cli.run("merge", RESOURCES.resolve("formats/beats-results-1.jsonl"));
    assertThat(early.out())
        .startsWith("violated: agreement")
        .contains("opened under early timeouts");
    Cli outdated = Cli.run("merge", RESOURCES.resolve("formats/heartbeat-results-1.jsonl"));
    assertThat(outdated.out()).startsWith("inconclusive").contains("broke termination");
  }

  @Test
  void aLoopShowsTimeTheCalmAndWhatKeepsChanging() throws IOException {
    Path trace =
        Cli.ROOT.resolve("verify/src/test/resources/hustings/verify/trace/heartbeat-2.json");
    Path page = folder.resolve("t.html");
    Path diagram = folder.resolve("t.mmd");
    Cli cli = Cli.run("replay", trace, "--html", page, "--mermaid", diagram);
    assertThat(cli.out()).contains("time passes", "the calm begins", "keeps changing its mind");
    assertThat(diagram)
        .content()
        .contains("time passes", "the calm begins", "keeps changing its mind");
    assertThat(page).content().contains("\"time\":", "\"opinion\":", "the calm begins");
  }

  @Test
  void aTraceWhoseBeatsRanOutSaysHowItWasOpened() {
    Cli cli =
        Cli.run(
            "replay",
            Cli.ROOT.resolve("verify/src/test/resources/hustings/verify/trace/beats-1.json"));
    assertThat(cli.out()).contains("opened under early timeouts", "agreement is violated");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLoopWithCoinsIsNoViolationOfMendedCode(boolean program) throws IOException {
    String name = program ? "toss.py" : "Toss.java";
    Path wrong = RESOURCES.resolve("cases").resolve(name);
    Path mended =
        Files.writeString(
            folder.resolve(name), Files.readString(wrong).replace("coin == 2", "coin == 1"));
    Function<Path, String> subject =
        file -> program ? "--program=python3 '" + file + "'" : "--algorithm=" + file;
    Path trace = folder.resolve("t.json");
    Path diagram = folder.resolve("t.mmd");
    Cli check =
        Cli.run("check --topology ring:1 --trace", trace, program ? subject.apply(wrong) : wrong);
    assertThat(check.out()).startsWith("violated: termination");

    Cli recorded = Cli.run("replay", trace, "--mermaid", diagram);
    assertThat(recorded.exit()).isOne();
    assertThat(recorded.out()).contains("cannot by itself show", "chooses 0 at random");
    assertThat(diagram).content().contains("chooses 0 at random");
    assertThat(Cli.run("replay", trace, subject.apply(wrong)).out())
        .contains("confirms", "termination is violated");
    Cli again = Cli.run("replay", trace, subject.apply(mended));
    assertThat(again.exit()).as(again.toString()).isZero();
    assertThat(again.out()).contains("with this code one does").doesNotContain("is violated");
  }
}
