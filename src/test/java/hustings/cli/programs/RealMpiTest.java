package hustings.cli.programs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Cli;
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
  @CsvSource({
    "le_lann.c, '', 4, 16, 64, 256",
    "chang_roberts.c, '', 3, 7, 15, 31",
    "chang_roberts.c, worst, 3, 10, 36, 136"
  })
  void tokensMatchThePapersTables(
      String file, String argument, int on2, int on4, int on8, int on16) {
    int size = 2;
    for (int tokens : List.of(on2, on4, on8, on16)) {
      String line = "run --json --winner max --topology complete:" + size;
      JsonNode run = MpiPrograms.run(line, programs.command(example(file)) + " " + argument).json();
      assertThat(run.path("verdict").asText()).isEqualTo("passed");
      assertThat(run.findPath("tag-0").asInt()).as("%s", run).isEqualTo(tokens);
      size *= 2;
    }
  }

  @Tag("libraries")
  @ParameterizedTest
  @CsvSource({
    "le_lann.c, '', 4, 16",
    "chang_roberts.c, '', 4, 7",
    "chang_roberts.c, worst, 4, 10",
    "chang_roberts.py, worst, 4, 10"
  })
  void realMpiElectsTheSameLeaderWithAsManyTokens(
      String file, String argument, int size, int tokens) {
    String output = underRealMpi(example(file), argument, size);
    assertThat(numbers(MpiPrograms.PATTERN, output)).hasSize(size).containsOnly(size - 1);
    assertThat(numbers("sent (\\d+)", output).stream().mapToInt(n -> n).sum()).isEqualTo(tokens);
  }

  @Tag("libraries")
  @Test
  void whatTheTestsAssertOfEachCallIsTrueOfRealMpi() {
    for (String file : List.of("calls.c", "calls.py")) {
      String output = underRealMpi(Programs.resource("mpi/" + file), "", 3);
      assertThat(numbers(MpiPrograms.PATTERN, output)).containsExactly(2, 2, 2);
    }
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
