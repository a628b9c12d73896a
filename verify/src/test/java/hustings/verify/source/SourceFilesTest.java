package hustings.verify.source;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.Networks;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Starters;
import hustings.verify.Fingerprint;
import hustings.verify.Verdict;
import hustings.verify.api.Election;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SourceFilesTest {
  private static final String LONE =
      """
      package mine;
      import hustings.model.*;
      import java.util.OptionalLong;
      class Lone implements Algorithm<Lone.State, String> {
        record State(OptionalLong leader) implements NodeState {}
        public Spec spec() { return Spec.of("lone", Networks.ANY).build(); }
        public State initial(Node self) { return new State(OptionalLong.empty()); }
        public State start(Node self, State state, Outbox<String> out) { return new State(OptionalLong.of(self.id())); }
        public State receive(Node self, State state, int port, String text, Outbox<String> out) { return state; }
      }
      """;

  @TempDir Path folder;

  @Test
  void aFileLoadsWhateverItsNameAndLineEndings() throws IOException {
    Path file =
        Files.writeString(folder.resolve("lone (1).java"), "\uFEFF" + LONE.replace("\n", "\r\n"));
    Algorithm<?, ?> algorithm = SourceFiles.load(file);
    Election.of(algorithm).on("path:1").assertHolds();
    try (InputStream bytes =
        algorithm.getClass().getClassLoader().getResourceAsStream("mine/Lone$State.class")) {
      assertThat(bytes.readNBytes(8)).containsExactly(0xCA, 0xFE, 0xBA, 0xBE, 0, 0, 0, 61);
    }
    assertThat(folder.toFile().list()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          return state;                  | return stat;                       | Lone.java:9: cannot find symbol, symbol: variable stat
          return state;                  | System.exit(0); return state;      | Lone.java:9: an algorithm cannot end the process
          "lone"                         | "hive"                             | belongs to a built-in algorithm
          implements Algorithm<Lone.State, String> | /**/                     | has no class that implements
          record State                   | Lone(int size) {} record State     | needs a constructor with no parameters
          record State                   | static int x = 1 / "".length(); record State | threw java.lang.ArithmeticException
          Spec.of("lone", Networks.ANY).build() | null                        | spec() returned null
          package mine;                  | package java.mine;                 | cannot load
          record State                   | static class Two extends Lone {} record State | has several algorithms
          """)
  void aFileThatWillNotDoSaysWhy(String right, String wrong, String message) throws IOException {
    Path file = Files.writeString(folder.resolve("Lone.java"), LONE.replace(right, wrong));
    assertRefused(file, message);
  }

  @Test
  void aChangeToAHelperClassChangesTheFingerprint() {
    String helped = LONE + "class Helper { int value() { return %d; } }";
    assertThat(fingerprint(helped.formatted(1)))
        .isEqualTo(fingerprint(helped.formatted(1)))
        .isNotEqualTo(fingerprint(helped.formatted(2)));
  }

  private String fingerprint(String text) {
    Algorithm<?, ?> algorithm = SourceFiles.compile(folder.resolve("Lone.java"), text);
    return ((Fingerprint.Custom) algorithm.getClass().getClassLoader()).fingerprint();
  }

  @Test
  void aFileThatCannotBeReadSaysWhy() throws IOException {
    assertRefused(folder.resolve("Missing.java"), "no such file");
    assertRefused(Files.writeString(folder.resolve("Wide.java"), LONE, UTF_16), "save it as UTF-8");
    assertRefused(Files.writeString(folder.resolve("Big.java"), " ".repeat(5 << 20)), "4 MiB");
  }

  private static void assertRefused(Path file, String message) {
    assertThatThrownBy(() -> SourceFiles.load(file))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll(file.toString(), message);
  }

  static Stream<String> names() {
    return Algorithms.all().stream().map(algorithm -> algorithm.spec().name());
  }

  @ParameterizedTest
  @MethodSource("names")
  void aCopyOfAnyAlgorithmStandsAloneAndIsThatVersion(String name) {
    Algorithm<?, ?> original = Algorithms.named(name);
    Path file = folder.resolve("Mine.java");
    Algorithm<?, ?> copy = SourceFiles.compile(file, Copies.of(original, file, "mine"));
    assertThat(copy.getClass().getName()).isEqualTo("Mine");
    assertThat(copy.spec())
        .usingRecursiveComparison()
        .ignoringFields("bound")
        .isEqualTo(original.spec().variant("mine").build());
    Networks networks = original.spec().networks();
    String network =
        networks == Networks.HIVE
            ? "hive:1"
            : networks == Networks.COMPLETE ? "complete:3" : "ring:4";
    assertThat(
            Election.of(copy)
                .on(network)
                .ids("ascending")
                .starters(Starters.ALL)
                .maxStates(200)
                .conformTo(original)
                .verdict())
        .isIn(Verdict.HOLDS, Verdict.PASSED);
  }

  @Test
  void aCopyCanBeCopied() throws IOException {
    Path first = folder.resolve("First.java");
    Files.writeString(first, Copies.of(Algorithms.named("hive"), first, "first"));
    Path second = folder.resolve("Second.java");
    String text = Copies.of(SourceFiles.load(first), second, "second");
    assertThat(SourceFiles.compile(second, text).spec().name()).isEqualTo("second");
    assertThat(text).contains("for Hive Networks");
  }
}
