package hustings.cli.programs;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.Shell;
import hustings.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** MicroRaft, whose jars the profile {@code libraries} fetches. */
@Tag("libraries")
class MicroRaftTest {
  private static final Path EXAMPLE = Cli.ROOT.resolve("examples/microraft");

  @TempDir Path folder;

  @Test
  void theQuickSuitePasses() throws IOException {
    passes("suite.json");
  }

  @Tag("long")
  @Test
  void theLongSuitePasses() throws IOException {
    passes("long.json");
  }

  /** The long suite searches for such a schedule. */
  @Test
  void aVoteThatIsNotStoredGivesTwoLeaders() {
    Cli replay =
        Cli.run(
            "replay",
            Programs.resource("programs/microraft-forgets.trace.json"),
            "--algorithm",
            EXAMPLE.resolve("MicroRaft.java"),
            "--class-path",
            EXAMPLE + "/target/dependency/*");
    assertThat(replay.out())
        .as(replay.err())
        .contains("have both led in term 1")
        .doesNotContain("answers recorded");
  }

  @Tag("long")
  @Test
  void theLibraryAloneKeepsALeaderOfFourWithOneFollower() throws Exception {
    assertThat(Shell.run(EXAMPLE, "java -cp 'target/dependency/*' LeaderOfTwo.java").output())
        .contains("hearing one follower: still leads", "committed", "hearing none: stepped down");
  }

  /** A suite's paths are from the checkout, which is not where tests run. */
  private void passes(String suite) throws IOException {
    String text =
        Files.readString(EXAMPLE.resolve(suite)).replace("examples/microraft", EXAMPLE.toString());
    Cli verify = Cli.run("verify", Files.writeString(folder.resolve(suite), text));
    assertThat(verify.exit()).as(verify.toString()).isZero();
  }
}
