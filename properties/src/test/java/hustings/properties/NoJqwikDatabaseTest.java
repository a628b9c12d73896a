package hustings.properties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

class NoJqwikDatabaseTest {
  @TempDir Path project;

  @Test
  void aUsersTestRunLeavesNoFileUnlessTheyAskForOne() throws Exception {
    runTests("-Dunrelated=1");
    assertThat(project).isEmptyDirectory();
    runTests("-Djqwik.database=mine");
    assertThat(project.resolve("mine")).exists();
  }

  private void runTests(String option) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                option,
                "-cp",
                System.getProperty("java.class.path"),
                UsersBuild.class.getName())
            .directory(project.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    assertThat(output).contains("electsOneLeader");
  }

  static final class UsersBuild {
    private UsersBuild() {}

    public static void main(String[] args) {
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(DiscoverySelectors.selectClass("example.MyElectionTest"))
                  .build());
    }
  }
}
