package hustings.cli.programs;

import static hustings.cli.programs.Programs.quoted;
import static hustings.cli.programs.Programs.write;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.Shell;
import hustings.cli.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The suites of etcd's raft and liferaft, and the tests that show their findings without us. */
@Tag("libraries")
class LibrariesTest {
  private static final String GO = "GO111MODULE=off GOPATH=/usr/share/gocode go ";

  @TempDir static Path folder;

  @BeforeAll
  static void buildEtcd() throws Exception {
    succeeds(GO + "build -o " + quoted(folder.resolve("etcd-node")) + " ./examples/etcd");
  }

  @ParameterizedTest
  @ValueSource(strings = {"etcd/suite.json", "liferaft/suite.json"})
  void theQuickSuitesPass(String suite) throws Exception {
    passes(suite);
  }

  @ParameterizedTest
  @Tag("long")
  @ValueSource(strings = {"etcd/long.json", "liferaft/long.json"})
  void theLongSuitesPass(String suite) throws Exception {
    passes(suite);
  }

  @Test
  void eachLibraryAloneShowsWhatWasFound() throws Exception {
    succeeds(GO + "test -vet=off ./examples/etcd/alone");
    succeeds("node examples/liferaft/alone.test.cjs");
  }

  /** A suite's paths are from the checkout, which is not where tests run. */
  private static void passes(String suite) throws Exception {
    String text =
        Files.readString(Cli.ROOT.resolve("examples").resolve(suite))
            .replace("./etcd-node", quoted(folder.resolve("etcd-node")))
            .replace("node examples", "node " + quoted(Cli.ROOT.resolve("examples")));
    Cli verify = Cli.run("verify", write(folder.resolve("suite.json"), text));
    assertThat(verify.exit()).as("%s", verify).isZero();
  }

  private static void succeeds(String line) throws Exception {
    Shell shell = Shell.run(Cli.ROOT, line);
    assertThat(shell.exit()).as(shell.output()).isZero();
  }
}
