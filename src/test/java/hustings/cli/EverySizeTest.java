package hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code ring:any}, and {@code --ids all} where the orders are too many to list. */
class EverySizeTest {
  private static final String SOURCE =
      """
      import hustings.model.*;
      import java.util.*;
      public class Own implements Algorithm<Own.State, Own.Token> {
        record State(boolean awake, OptionalLong leader) implements NodeState {}
        record Token(long id, boolean elected, int hops) {}
        public Spec spec() { return Spec.of("own", Networks.ONE_WAY_RING).build(); }
        public State initial(Node self) { return new State(false, OptionalLong.empty()); }
        public State start(Node self, State state, Outbox<Token> out) {
          out.send(1, new Token(self.id(), false, 0));
          return new State(true, state.leader());
        }
        public State receive(Node self, State state, int port, Token token, Outbox<Token> out) {
          if (state.leader().isPresent()) return state;
          if (token.elected() || token.id() == self.id()) {
            out.send(1, new Token(token.id(), true, 0));
            return new State(true, OptionalLong.of(token.id()));
          }
          if (token.id() < self.id()) return state.awake() ? state : start(self, state, out);
          %s;
          return new State(true, state.leader());
        }
      }
      """;

  @TempDir Path folder;

  private Cli check(String options, String forward) throws IOException {
    return Cli.run(
        "check " + options,
        Files.writeString(folder.resolve("Own.java"), SOURCE.formatted(forward)));
  }

  @Test
  void provesAUsersElectionOnEveryRing() throws IOException {
    for (String options :
        List.of("--topology ring:any", "--topology ring:any --engine prove", "--starters all")) {
      Cli check = check(options, "out.send(1, token)");
      assertThat(check.out())
          .startsWith("holds")
          .contains("own on rings of every size; every id assignment;");
    }
    assertThat(check("--topology ring:30 --ids all", "out.send(1, token)").out())
        .startsWith("holds")
        .contains("own on ring:30; every id assignment;");
  }

  @Test
  void findsTheLargeRingOnWhichACountOfHopsFails() throws IOException {
    Cli check =
        check(
            "--topology ring:any",
            "if (token.hops() < 50) out.send(1, new Token(token.id(), false, token.hops() + 1))");
    assertThat(check.out()).startsWith("violated: completion").contains("own on ring:64");
  }

  @Test
  void namesTheLineThatLooksInsideAnId() throws IOException {
    String forward = "if (token.id() != 123_456) out.send(1, token)";
    for (String options : List.of("--topology ring:any", "--topology ring:13 --ids all")) {
      Cli check = check(options, forward);
      assertThat(check.out())
          .contains("Own.java:19 uses the constant 123456 as an id", "found no counterexample");
      assertThat(check.exit()).isEqualTo(3);
    }
    assertThat(check("--topology ring:3 --ids all", forward).out())
        .startsWith("holds")
        .contains("; all id orders;");
    assertThat(check("--topology ring:3 --ids all", "out.send(1, token)").out())
        .contains("; every id assignment;");
  }

  @Test
  void findsWhatBreaksLeLannOnUnorderedLinks() {
    assertThat(Cli.run("check lelann --topology ring:any --links unordered").out())
        .startsWith("violated: validity")
        .contains("lelann on ring:2");
    assertThat(Cli.run("check lelann --topology ring:any --links unordered --engine prove").exit())
        .isEqualTo(3);
  }

  @Test
  @Tag("long")
  void provesTheHiveForEveryAssignment() {
    assertThat(Cli.run("check hive --topology hive:2 --ids all").out())
        .startsWith("holds")
        .contains("hive on hive:2; every id assignment;", "72 winners");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "run lelann --topology ring:any | only check takes ring:any",
        "campaign lelann --topology ring:any | only check takes ring:any",
        "check lelann --topology ring:any --engine explore | explore cannot list",
        "check lelann --topology ring:any --ids descending | leave out --ids",
        "check lelann --topology ring:any --starters 0 | needs a ring of one size",
        "check lelann --topology ring:any --crashed each | needs a ring of one size",
        "check bully --topology ring:any | needs a complete graph",
        "check hive --topology hive:2 --ids all --engine explore | limited to 12 nodes"
      })
  void refusesWhatMakesNoSense(String line, String words) {
    Cli refused = Cli.run(line);
    assertThat(refused.err()).contains(words);
    assertThat(refused.exit()).isEqualTo(2);
  }
}
