package hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

  // LOOP
}
