package hustings.cli.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The examples send what the comparison paper counts, under the checker and under Debian's MPI. */
class RealMpiTest {
  @TempDir static Path folder;
  private static MpiPrograms programs;

  @BeforeAll
  static void writeAdapter() {
    programs = new MpiPrograms(folder);
  }

  private static Path example(String file) {
    return Cli.ROOT.resolve("examples/mpi").resolve(file);
  }

  /** Tables I, II and VI to VIII. Table V has 5 for the worst case on 2, which is an erratum. */
  @ParameterizedTest
  @CsvSource({"2, 4, 3, 3", "4, 16, 7, 10"})
  void tokensMatchThePapersTables(int size, int leLann, int best, int worst) {
    assertThat(tokens("le_lann.c", "", size)).isEqualTo(leLann);
    assertThat(tokens("chang_roberts.c", "", size)).isEqualTo(best);
    assertThat(tokens("chang_roberts.c", "worst", size)).isEqualTo(worst);
  }

  @Tag("libraries")
  @Tag("long")
  @ParameterizedTest
  @CsvSource({"8, 64, 15, 36", "16, 256, 31, 136"})
  void onLargerJobsToo(int size, int leLann, int best, int worst) {
    tokensMatchThePapersTables(size, leLann, best, worst);
    realMpiElectsTheSameLeaderWithAsManyTokens("le_lann.c", "", size, leLann);
    realMpiElectsTheSameLeaderWithAsManyTokens("chang_roberts.c", "", size, best);
    realMpiElectsTheSameLeaderWithAsManyTokens("chang_roberts.c", "worst", size, worst);
  }

  private static int tokens(String file, String argument, int size) {
    String line = "run --json --winner max --topology complete:" + size;
    JsonNode run = MpiPrograms.run(line, programs.command(example(file)) + " " + argument).json();
    assertThat(run.path("verdict").asText()).as("%s", run).isEqualTo("passed");
    return run.findPath("tag-0").asInt();
  }

  @Tag("libraries")
  @ParameterizedTest
  @CsvSource({"le_lann.c, '', 4, 16", "chang_roberts.c, '', 4, 7", "chang_roberts.c, worst, 4, 10"})
  void realMpiElectsTheSameLeaderWithAsManyTokens(
      String file, String argument, int size, int tokens) {
    String output = underRealMpi(example(file), argument, size);
    assertThat(numbers(MpiPrograms.PATTERN, output)).hasSize(size).containsOnly(size - 1);
    assertThat(numbers("sent (\\d+)", output).stream().mapToInt(n -> n).sum()).isEqualTo(tokens);
  }

  @Tag("libraries")
  @Test
  void whatTheTestsAssertOfEachCallIsTrueOfRealMpi() {
    String output = underRealMpi(Programs.resource("mpi/calls.c"), "", 3);
    assertThat(numbers(MpiPrograms.PATTERN, output)).containsExactly(2, 2, 2);
  }

  @Tag("libraries")
  @Tag("long")
  @Test
  void soItIsOfTheRealMpi4py() {
    assumeTrue(
        Files.exists(Path.of("/usr/lib/python3/dist-packages/mpi4py")), "needs python3-mpi4py");
    realMpiElectsTheSameLeaderWithAsManyTokens("chang_roberts.py", "worst", 4, 10);
    String output = underRealMpi(Programs.resource("mpi/calls.py"), "", 3);
    assertThat(numbers(MpiPrograms.PATTERN, output)).containsExactly(2, 2, 2);
  }

  /** Debian builds its mpi4py with Open MPI. */
  private static String underRealMpi(Path source, String argument, int size) {
    String launch =
        source.toString().endsWith(".py")
            ? "mpiexec.openmpi --allow-run-as-root --oversubscribe --mca btl self,vader -n %d /usr/bin/python3 %s"
                .formatted(size, Programs.quoted(source))
            : "mpiexec.mpich -n " + size + " " + programs.built("mpicc.mpich", source);
    return MpiPrograms.shell("timeout 120 " + launch + " " + argument);
  }

  private static List<Integer> numbers(String pattern, String text) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .map(match -> Integer.valueOf(match.group(1)))
        .toList();
  }
}
