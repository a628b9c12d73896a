package hustings.cli.programs;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file with a MutableNode, whose election is compiled elsewhere. */
class JavaObjectsTest {
  @TempDir Path folder;

  @Test
  void aFaultOnTheClassPathIsFoundReplayedAndMended() throws IOException {
    String example = Files.readString(Cli.ROOT.resolve("examples/objects/Bully.java"));
    int split = example.indexOf("/** Leads");
    Path adapter = Files.writeString(folder.resolve("Bully.java"), example.substring(0, split));
    String elector = example.substring(0, example.indexOf("/** Puts")) + example.substring(split);
    Path right = compiled("right", elector);
    Path wrong = compiled("wrong", elector.replace("other > id &&", "other != id &&"));
    Path trace = folder.resolve("t.json");

    Cli check = Cli.run("check --ids 1,2 --trace", trace, adapter, "--class-path", wrong);
    assertThat(check.out())
        .startsWith("violated")
        .contains("elector.leader: ")
        .doesNotContain("digest");
    assertThat(Cli.run("replay", trace).exit()).isEqualTo(1);
    Cli replay = Cli.run("replay", trace, "--algorithm", adapter, "--class-path", wrong);
    assertThat(replay.exit()).as(replay.toString()).isEqualTo(1);
    assertThat(replay.out()).doesNotContain("answers recorded");
    assertThat(Cli.run("check --ids 1,2", adapter, "--class-path", right).out())
        .startsWith("holds");
    assertThat(Cli.run("campaign --tries 3 --max-nodes 3", adapter, "--class-path", right).out())
        .startsWith("passed");
  }

  @Test
  void aClassPathThatWouldBeIgnoredIsRefused() {
    assertThat(Cli.run("check bully --class-path", folder).err()).contains("only for a .java file");
    assertThat(Cli.run("check A.java --class-path", folder.resolve("none")).err())
        .contains("no file or folder");
  }

  private Path compiled(String name, String text) throws IOException {
    Path classes = Files.createDirectory(folder.resolve(name));
    Path source =
        Files.writeString(
            classes.resolve("Elector.java"), text.replaceAll("import hustings.*", ""));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
    return classes;
  }
}
