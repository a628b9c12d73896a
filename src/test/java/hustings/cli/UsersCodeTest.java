package hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ways in which a user's own file could get a {@code holds} that it has not earned. */
class UsersCodeTest {
  private static final String SOURCE =
      """
      import hustings.model.*;
      import java.util.*;
      public class Own implements Algorithm<Own.State, Long> {
        record State(%s held) implements NodeState {
          public OptionalLong leader() { return Helper.leader(); }
        }
        public Spec spec() { return Spec.of("own", Networks.ANY).build(); }
        public State initial(Node self) { return new State(%s); }
        public State start(Node self, State state, Outbox<Long> out) { %s; return state; }
        public State receive(Node self, State state, int port, Long id, Outbox<Long> out) { return state; }
      }
      class Helper {
        static OptionalLong leader() { return OptionalLong.of(1); }
      }
      """;

  @TempDir Path folder;

  private Path write(String source) throws IOException {
    return Files.writeString(folder.resolve("Own.java"), source);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "List<Long> | new ArrayList<>() | state.held().add(1L) | changed a state or a message in place",
        "long[] | new long[1] | state.held()[0]++ | changed a state or a message in place"
      })
  void aStateThatIsNoValueIsCaught(String type, String fresh, String change, String says)
      throws IOException {
    Cli check = Cli.run("check --ids 1", write(SOURCE.formatted(type, fresh, change)));
    assertThat(check.err()).contains(says);
    assertThat(check.exit()).isEqualTo(2);
  }

  @Test
  void resultsAreNotResumedOnceAnyClassOfTheFileHasChanged() throws IOException {
    String source = SOURCE.formatted("int", "0", "");
    Path results = folder.resolve("results.jsonl");
    assertThat(Cli.run("check --ids 1", write(source), "--results", results).exit()).isZero();
    Cli resumed =
        Cli.run("check --ids 1", write(source.replace("of(1)", "of(2)")), "--results", results);
    assertThat(resumed.exit()).isEqualTo(2);
    assertThat(resumed.err()).contains("the algorithm's code");
  }
}
