package hustings.verify.vectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.Algorithm;
import hustings.model.algorithms.Algorithms;
import hustings.verify.Progress;
import hustings.verify.json.Json;
import hustings.verify.source.SourceFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class VectorsTest {
  /** The lines on which some branch cannot be taken. The docs list them by kind. */
  private static final Pattern OUT_OF_REACH =
      Pattern.compile(
          String.join(
              "|",
              // Which version of a shared class this is, and what only another version runs.
              "published",
              "Version\\.",
              "new ArrayList<>\\(waves\\)",
              "losesTieBreak",
              "port == state.direction\\(\\)",
              "\\bknown\\b",
              // Another value of a parameter.
              "self.parameter",
              "log\\b.* >= state",
              "one\\.(epoch|zxid)\\(\\)",
              // A message before the start, when all start at once.
              "(log|zxid)\\(\\) (<|>=) 0",
              // What the compiler adds: a record's equals, and a switch's spare arms.
              "public record",
              "switch \\((name|state.role\\(\\))\\)",
              // A renewal after the lock has changed hands, which the deadline prevents.
              "names\\(store.leader",
              // The test for the only kind of message that is left.
              "else if .*message instanceof",
              // A sweep that comes early, which only the prover offers.
              "sweep\\(\\) == (\\w+.)?sweep"));

  static Stream<String> names() {
    return Algorithms.all().stream().map(algorithm -> algorithm.spec().name());
  }

  @ParameterizedTest
  @MethodSource("names")
  void theCasesTakeEveryBranchThatCanBeTaken(String name) throws IOException {
    JsonNode vectors = Vectors.of(Algorithms.named(name), Progress.SILENT);
    assertThat(
            vectors
                .get("cases")
                .valueStream()
                .anyMatch(one -> one.findValues("protocol").size() > 1))
        .as("some case has a second init")
        .isEqualTo(Algorithms.named(name).spec().quorum());
    JsonNode coverage = vectors.get("coverage");
    assertThat(coverage.get("covered").intValue()).isGreaterThan(10);
    for (JsonNode place : coverage.get("missed")) {
      String[] fileAndLine = place.textValue().split(":", -1);
      try (InputStream source = Algorithms.class.getResourceAsStream(fileAndLine[0])) {
        List<String> lines = new String(source.readAllBytes(), UTF_8).lines().toList();
        String line = lines.get(Integer.parseInt(fileAndLine[1]) - 1);
        // It takes a second election, set off by a late message, and no sampled run has had one
        // there.
        boolean late =
            name.equals("hive-published") && line.matches(".*return .*gathered.(outer|above).*");
        // It handles that timer itself, and leaves the others to Raft's code.
        boolean overridden = name.equals("raft-prevote") && line.contains("equals(HEARTBEAT)");
        if (!late && !overridden) {
          assertThat(line).as(place.textValue()).containsPattern(OUT_OF_REACH);
        }
      }
    }
  }

  @Test
  void aBranchThatNoExecutionTakesIsNamed(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("Lone.java"),
            """
            import hustings.model.*;
            import java.util.*;
            public class Lone implements Algorithm<Lone.State, String> {
              record State(OptionalLong leader) implements NodeState {}
              public Spec spec() { return Spec.of(Math.abs(1) > 2 ? "" : "lone", Networks.ONE_WAY_RING).build(); }
              public State initial(Node self) { return new State(OptionalLong.empty()); }
              public State start(Node self, State state, Outbox<String> out) {
                if (self.id() < 0) { return null; }
                if (state == null) { return null; }
                switch (self.ports()) {
                  case 2 -> out.send(1, "hello");
                  default -> new Object();
                }
                return List.of(self.id()).stream().anyMatch(
                    id -> id == 9) ? state : initial(self);
              }
              public State receive(Node self, State state, int port, String text, Outbox<String> out) { return state; }
              public State linkUp(Node self, State state, int port, Outbox<String> out) { return state; }
            }
            """);
    JsonNode coverage = Vectors.of(SourceFiles.load(file), Progress.SILENT).get("coverage");
    assertThat(coverage.get("missed").valueStream().map(JsonNode::textValue))
        .containsExactlyInAnyOrder("Lone.java:8", "Lone.java:9", "Lone.java:10", "Lone.java:18");
    // Six entries (with the lambda and the state's constructor), four jumps and two arms.
    assertThat(coverage.get("branches").intValue()).isEqualTo(6 + 2 * 4 + 2);
  }

  @Test
  void theyAreTheSameEveryTime() {
    Algorithm<?, ?> algorithm = Algorithms.named("echo");
    assertThat(Vectors.of(algorithm, Progress.SILENT).toString())
        .isEqualTo(Vectors.of(algorithm, Progress.SILENT).toString());
  }

  @Test
  void theStoredCasesOfVersion1AreStillWrittenTheSameWay() throws IOException {
    JsonNode stored =
        Json.require(
            Json.mapper().readTree(getClass().getResourceAsStream("version-1.json")),
            "the sample",
            "vectors",
            Vectors.VERSION);
    JsonNode now = Vectors.of(Algorithms.named("chang-roberts"), Progress.SILENT);
    assertThat(now.fieldNames()).toIterable().containsAll(stored::fieldNames);
    assertThat(stored.get("cases").findValues("steps"))
        .isNotEmpty()
        .isSubsetOf(now.get("cases").findValues("steps"));
  }
}
