package hustings;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.cli.Cli;
import hustings.verify.jpf.InstalledJpf;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The runnable jar, alone in a folder. */
class PackageIT {
  /** A plain call is refused when the file is compiled. */
  private static final String BY_REFLECTION =
      "try { System.class.getMethod(\"exit\", int.class).invoke(null, 0); } catch (Exception e) {}";

  private static final String G1 = "JAVA_TOOL_OPTIONS=-XX:+UseG1GC ";

  @TempDir Path parent;

  private Path folder;

  @BeforeEach
  void copyTheJar() throws IOException {
    folder = Files.createDirectory(parent.resolve("a folder"));
    Files.copy(Cli.ROOT.resolve("src/target/hustings.jar"), folder.resolve("hustings.jar"));
  }

  private Shell hustings(String arguments) throws IOException, InterruptedException {
    return Shell.run(folder, "java -Xmx256m -jar hustings.jar " + arguments);
  }

  @Test
  void knowsItsVersionAndRunsASuite() throws Exception {
    assertThat(hustings("--version").output()).matches("hustings \\d+\\.\\d+\\.\\d+\\s*");
    Files.copy(
        Cli.ROOT.resolve("src/test/resources/formats/suite-1.json"), folder.resolve("suite.json"));
    assertThat(hustings("verify suite.json").output()).contains("3 as expected, 0 not");
  }

  @Test
  void carriesEachLibrarysLicenceAndNoneIsLgpl() throws Exception {
    try (FileSystem jar = FileSystems.newFileSystem(folder.resolve("hustings.jar"))) {
      Path licences = jar.getPath("META-INF/licenses");
      List<String> bundled =
          Pattern.compile("([\\w.-]+):jar:")
              .matcher(Files.readString(licences.resolve("BUNDLED.txt")))
              .results()
              .map(each -> each.group(1))
              .toList();
      assertThat(bundled).contains("picocli", "jackson-core").doesNotContain("microraft");
      for (String library : bundled) {
        Stream<Path> own =
            Stream.of("LICENSE", "LICENSE.txt", "LICENSE.md")
                .map(name -> licences.resolve(library).resolve(name));
        Stream<Path> named =
            Files.readAllLines(licences.resolve("README.txt")).stream()
                .map(line -> line.split(" \\| ?", -1))
                .filter(
                    line -> line.length == 3 && List.of(line[0].split(" ", -1)).contains(library))
                .map(line -> licences.resolve(line[1]));
        Optional<Path> licence = Stream.concat(own, named).filter(Files::exists).findFirst();
        assertThat(licence).as(library).isPresent();
        assertThat(Files.readString(licence.get()))
            .as(library)
            .doesNotContainIgnoringCase("lesser general public");
      }
      assertThat(Files.readString(licences.resolve("jackson-core/NOTICE"))).contains("Jackson");
      // At the top, a library's licence would pass for the project's.
      assertThat(Files.exists(jar.getPath("META-INF/LICENSE"))).isFalse();
    }
  }

  @Test
  void aJarOfOtherSourcesDoesNotResumeResults() throws Exception {
    String check = "check lelann --ids 1,2 --results results.jsonl";
    assertThat(hustings(check).exit()).isZero();
    assertThat(hustings(check).exit()).isZero();
    try (FileSystem jar = FileSystems.newFileSystem(folder.resolve("hustings.jar"))) {
      Path source = jar.getPath("META-INF/hustings-source/hustings/model/network/Referee.java");
      Files.writeString(source, Files.readString(source) + "// changed");
    }
    Shell resumed = hustings(check);
    assertThat(resumed.exit()).isEqualTo(2);
    assertThat(resumed.output()).contains("another build of Hustings");
  }

  @Test
  void runsJpfOnAUsersOwnAlgorithm() throws Exception {
    InstalledJpf.engine();
    assertThat(hustings("new --from chang-roberts").exit()).isZero();
    // A slow machine reports progress first.
    assertThat(
            Shell.run(
                    folder,
                    G1
                        + "java -jar hustings.jar check *.java --topology ring:3 --engine jpf 2>/dev/null")
                .output())
        .startsWith("holds")
        .contains("engine: jpf");
  }

  @Test
  void aHandlerThatExitsIsNoPass() throws Exception {
    Path source = folder.resolve("Quits.java");
    Files.writeString(
        source,
        Files.readString(
                Cli.ROOT.resolve("model/src/main/java/hustings/model/algorithms/LeLann.java"))
            .replace("LeLann", "Quits")
            .replace("lelann", "quits")
            .replace("out.send(SUCCESSOR, token);", BY_REFLECTION));
    Shell check = hustings("check Quits.java");
    assertThat(check.exit()).isEqualTo(4);
    assertThat(check.output()).contains("called System.exit");
  }

  @Test
  void runningOutOfMemoryIsInconclusive() throws Exception {
    Shell search = hustings("check chang-roberts --topology ring:14 --ids descending --no-reduce");
    assertThat(search.exit()).as(search.output()).isEqualTo(3);
    assertThat(search.output()).contains("memory ran out").doesNotContain("\tat ");
  }

  @Test
  void theLauncherNeverTakesTroubleWithTheJvmForAViolation() throws Exception {
    String topology = " ./hustings topology complete:";
    assertThat(Shell.run(Cli.ROOT, G1 + topology + 3).exit()).isZero();
    Shell refused = Shell.run(Cli.ROOT, "HUSTINGS_JAVA_OPTS=-Xmx1k" + topology + 3);
    assertThat(refused.exit()).isEqualTo(70);
    assertThat(refused.output()).contains("Java cannot start");
    assertThat(Shell.run(Cli.ROOT, "HUSTINGS_JAVA_OPTS=-Xmx64m" + topology + 3000).output())
        .contains("memory ran out");
  }
}
