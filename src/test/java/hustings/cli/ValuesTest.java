package hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.InvalidInputException;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.algorithms.ChangRoberts.Message;
import hustings.model.algorithms.ChangRoberts.State;
import hustings.verify.api.Election;
import hustings.verify.source.SourceFiles;
import hustings.verify.wrong.Altered;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A verdict rests on what states and messages hold, and on nothing outside them. */
class ValuesTest {
  private static final Path CASES = Cli.ROOT.resolve("src/test/resources/cases");
  private static final String SOURCE =
      """
      import hustings.model.*;
      import java.util.*;
      import java.util.concurrent.atomic.*;
      public class Own implements Algorithm<Own.State, Long> {
        record State(OptionalLong leader, long[] marks) implements NodeState {
          public int hashCode() { return 0; }
        }
        %s
        public Spec spec() { return Spec.of("own", Networks.ANY).build(); }
        public State initial(Node self) { return new State(OptionalLong.empty(), new long[1]); }
        public State start(Node self, State state, Outbox<Long> out) {
          %s;
          return new State(OptionalLong.of(self.id()), state.marks());
        }
        public State receive(Node self, State state, int port, Long id, Outbox<Long> out) { return state; }
      }
      class Helper {
        static long total;
        long count;
        static void add() { Further.sum++; }
      }
      class Further { static long sum; }
      enum Mode { ONLY; int uses; }
      """;

  @TempDir Path folder;

  private Cli check(String members, String statement) throws IOException {
    Path file = Files.writeString(folder.resolve("Own.java"), SOURCE.formatted(members, statement));
    return Cli.run("check --ids 1", file);
  }

  @Test
  void anEqualsThatOmitsAFieldHidesNoBugAndTheTraceShowsTheField() {
    Path trace = folder.resolve("trace.json");
    Cli check =
        Cli.run(
            "check --topology ring:1..4 --ids all --trace", trace, CASES.resolve("Equals.java"));
    assertThat(check.out()).startsWith("violated").contains("passed: false -> true");
    Cli replay = Cli.run("replay", trace);
    assertThat(replay.out()).contains("passed: false -> true").doesNotContain("State@");
    assertThat(replay.exit()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "check --topology ring:3",
        "check --topology ring:3 --engine prove",
        "run --topology ring:30",
        "campaign --tries 20",
        "vectors"
      })
  void aHashCodeThatThrowsIsNeverCalled(String command) {
    Cli result = Cli.run(command, CASES.resolve("NullHash.java"));
    assertThat(result.exit()).as("%s", result).isIn(0, command.contains("prove") ? 3 : 0);
    assertThat(result.out() + result.err()).doesNotContain("NullPointerException");
  }

  @ParameterizedTest
  @CsvSource({
    "check --topology ring:4, Shared, best",
    "check --topology ring:4, Flag, participant",
    "check --topology ring:4 --engine prove, Flag, participant",
    "run --topology ring:4, Flag, participant",
    "campaign --tries 20, Flag, participant",
    "compare --topology ring:4 chang-roberts, Flag, participant",
    "conform chang-roberts --algorithm, Flag, participant",
    "vectors, Flag, participant"
  })
  void everyCommandRefusesAMutableField(String command, String name, String field) {
    Cli result = Cli.run(command, CASES.resolve(name + ".java"));
    assertThat(result.err()).contains("the field " + name + "." + field);
    assertThat(result.exit()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          static int n;                                       | n = 1                   | Own.n
          ''                                                  | Helper.total++          | Helper.total
          ''                                                  | Helper.add()            | Further.sum
          ''                                                  | Mode.ONLY.uses++        | Mode.uses
          final Helper h = new Helper();                      | h.count++               | Helper.count
          final List<Long> n = new ArrayList<>();             | n.add(1L)               | Own.n
          final Map<Long, Long> n = new HashMap<>();          | n.put(1L, 1L)           | Own.n
          final List<int[]> n = List.of(new int[1]);          | n.get(0)[0] = 1         | Own.n
          static final long[] n = new long[100_000];          | n[99_999] = 1           | Own.n
          final AtomicLong n = new AtomicLong();              | n.set(1)                | Own.n
          final Random n = new Random(1);                     | n.nextInt()             | Own.n
          final BitSet n = new BitSet();                      | n.set(3)                | Own.n
          final ThreadLocal<Long> n = new ThreadLocal<>();    | n.set(1L)               | Own.n
          int n;                                              | if (++n > 0) throw new Error() | Own.n
          Runnable r; { int[] n = {0}; r = () -> n[0]++; }    | r.run()                 | lambda's captured int[]
          ''                                                  | state.marks()[0] = 1    | in place
          """)
  void whatAHandlerChangesIsNamed(String members, String statement, String named)
      throws IOException {
    Cli check = check(members, statement);
    assertThat(check.err()).contains(named);
    assertThat(check.exit()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          long n; Own() { set(3); } void set(long m) { n = m; }                     | long m = n
          static final long[] n = {1, 2};                                           | long m = n[1]
          static Map<Long, String> n = new HashMap<>(); static { n.put(1L, "a"); }  | n.keySet().size()
          static class Lazy { static final List<Long> n = new ArrayList<>(); }      | Lazy.n.size()
          final Random r = new Random(1); final int n = r.nextInt();                | long m = n
          static final System.Logger n = System.getLogger("own");                   | n.getName()
          ''                                                                        | new Helper().count++
          """)
  void settingsAndConstantTablesAreAccepted(String members, String statement) throws IOException {
    Cli check = check(members, statement);
    assertThat(check.out()).as("%s", check).startsWith("holds");
  }

  @Test
  void theApiRefusesACapturedVariableButNotItsOwnersChanges() {
    List<Long> started = new ArrayList<>();
    boolean[] notes = {false};
    var algorithm =
        new Altered<>(new ChangRoberts()) {
          @Override
          public State start(Node self, State state, Outbox<Message> out) {
            if (notes[0]) {
              started.add(self.id());
            }
            return super.start(self, state, out);
          }
        };
    Election election = Election.of(algorithm).on("ring:3");
    election.assertHolds();
    assertThat(started).isEmpty();
    notes[0] = true;
    assertThatThrownBy(election::assertHolds)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("the captured variable started");
  }

  @Test
  void aFlagThatStaysSetIsRefusedTheSecondTimeToo() {
    Election election = Election.of(SourceFiles.load(CASES.resolve("Flag.java"))).on("ring:3");
    for (int time = 0; time < 2; time++) {
      assertThatThrownBy(election::assertHolds).hasMessageContaining("Flag.participant");
    }
  }
}
