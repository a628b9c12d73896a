package hustings.cli.programs;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.cli.Cli;
import hustings.verify.jpf.InstalledJpf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Elections that announce nothing, in which every node starts, or that replace an old leader. */
class DeclaredElectionsTest {
  private static final String RING = " --topology ring:3 --ids 2,3,1";
  private static final String PAIR = " --topology complete:2 --ids 1,2";
  private static final String CRASHED = " --ids 1,2,3 --crashed 0";

  @TempDir private Path folder;

  @BeforeEach
  void addTheHelper() throws IOException {
    Files.copy(Cli.ROOT.resolve("adapters/hustings.py"), folder.resolve("hustings.py"));
  }

  /** A case, with each of some texts replaced by the next. */
  private Path file(String name, String... edits) throws IOException {
    String text = Files.readString(Programs.resource("cases/" + name));
    for (int at = 0; at < edits.length; at += 2) {
      assertThat(text).contains(edits[at]);
      text = text.replace(edits[at], edits[at + 1]);
    }
    return Programs.write(folder.resolve(name), text);
  }

  private String python(String name, String... edits) throws IOException {
    return "python3 -B " + Programs.quoted(file(name, edits));
  }

  private Path early() throws IOException {
    return file("AllStart.java", "EARLY = false", "EARLY = true");
  }

  private static void assertSays(Cli cli, String verdict) {
    assertThat(cli.out()).as("%s", cli).startsWith(verdict);
  }

  private static void assertSays(Cli cli, String verdict, String text) {
    assertSays(cli, verdict);
    assertThat(cli.out()).contains(text);
  }

  @Test
  void anOldLeaderIsReplaced() throws IOException {
    assertSays(Programs.run("check" + CRASHED, python("old_leader.py")), "holds");
    assertSays(Cli.run("check" + CRASHED, file("OldLeader.java")), "holds");
    assertSays(Cli.run("run" + CRASHED, file("OldLeader.java")), "passed", "3 at node 2");
    String[] once = {".eventual()", "", "Math.max(heard, self.id())", "self.members().get(2)"};
    assertSays(Cli.run("check" + CRASHED, file("OldLeader.java", once)), "holds");
  }

  @Test
  void anOldLeaderThatIsKeptIsJudged() throws IOException {
    String[] idle = {"heard <= state.best()", "heard >= 0"};
    assertSays(Cli.run("check" + CRASHED, file("OldLeader.java", idle)), "violated: validity");
    Path selfish = file("OldLeader.java", idle[0], idle[1], "self.members().get(0)", "self.id()");
    assertSays(Cli.run("check --ids 1,2,3", selfish), "violated: agreement");
    assertSays(Cli.run("check --ids 1,2,3 --absent 0 --starters 0", selfish), "inconclusive");
  }

  @Test
  void onlyTheWinnerNeedKnowOnceThatIsDeclared() throws IOException {
    assertSays(
        Programs.run("check", python("only_winner_knows.py")),
        "holds",
        "only the winner need know");
    assertSays(
        Cli.run("check" + RING, file("OnlyWinnerKnows.java")), "holds", "each in its own time");
    for (String declaration : new String[] {".announces(false)", ".startsAll()"}) {
      assertSays(
          Cli.run("check" + RING, file("OnlyWinnerKnows.java", declaration, "")),
          "violated: completion");
    }
  }

  @Test
  void lateStartsTellTheTwoRingsApart() throws IOException {
    assertSays(Programs.run("check", python("all_start.py")), "holds");
    assertSays(Programs.run("check", python("all_start.py") + " early"), "violated: completion");
    assertSays(Cli.run("check", file("AllStart.java")), "holds");
    assertSays(Cli.run("check", early()), "violated: completion");
    assertSays(Cli.run("check --starters all" + RING, early()), "holds", "before any delivery");
    assertSays(
        Cli.run("check --starters each" + RING, file("AllStart.java")),
        "holds",
        "each node first, then every other");
    assertSays(
        Cli.run("check --starters 1" + RING, early()),
        "violated",
        "starters 1 first, then every other");
  }

  @ParameterizedTest
  @ValueSource(strings = {"explore", "explore --no-reduce", "prove", "jpf"})
  void everyEngineAgrees(String engine) throws IOException {
    if (engine.equals("jpf")) {
      InstalledJpf.engine();
    }
    String check = "check --engine " + engine;
    String wrong = engine.equals("prove") ? "inconclusive" : "violated";
    assertSays(Cli.run(check + RING, file("OnlyWinnerKnows.java")), "holds");
    assertSays(Cli.run(check + RING, file("AllStart.java")), "holds");
    assertSays(Cli.run(check + RING, early()), wrong);
    assertSays(
        Cli.run(check + RING, file("OnlyWinnerKnows.java", "who > self.id()", "false")), wrong);
    if (!engine.equals("prove")) {
      assertSays(Cli.run(check + CRASHED, file("OldLeader.java")), "holds");
      assertSays(Cli.run(check + PAIR, file("Retry.java")), "holds");
      assertSays(Cli.run(check + PAIR, periodicRetry()), "holds");
      assertSays(
          Cli.run(check + PAIR, file("Retry.java", "out.send(port, false);", "")),
          "violated: completion");
    }
  }

  private Path periodicRetry() throws IOException {
    return file(
        "Retry.java", "out.set(\"again\", 1); // once more", "", "out.set(", "out.setPeriodic(");
  }

  @Test
  void samplesLetEveryNodeStart() throws IOException {
    for (String name : new String[] {"OnlyWinnerKnows.java", "AllStart.java"}) {
      assertSays(Cli.run("campaign --tries 100", file(name)), "passed");
      assertSays(Cli.run("run --starters 0" + RING, file(name)), "passed");
    }
    Path trace = folder.resolve("early.trace.json");
    assertSays(Cli.run("campaign --tries 100 --trace", trace, early()), "violated");
    assertSays(Cli.run("run --starters 0" + PAIR, file("Retry.java")), "passed");
    assertSays(Cli.run("run --starters 0" + PAIR, periodicRetry()), "passed");
  }

  @Test
  void aTraceKeepsTheDeclarations() throws IOException {
    Path trace = folder.resolve("nobody.trace.json");
    String program = python("only_winner_knows.py", "who > self.id", "who > self.id + 1");
    Cli checked = Cli.run("check" + RING + " --trace", trace, "--program", program);
    assertSays(checked, "violated: completion");
    assertThat(Cli.run("replay", trace).out())
        .contains("each in its own time", "only the winner need know", "nobody elected");
  }

  @Test
  void aLoggedRunIsFinishedOnlyOnceEveryNodeHasStarted() throws IOException {
    String lines =
        """
        {"node":1,"type":"init","version":1,"id":1,"peers":[2,2]}
        {"node":2,"type":"init","version":1,"id":2,"peers":[1,1]}
        {"node":2,"type":"start","send":[{"to":1,"message":2}]}
        {"node":1,"type":"receive","from":2,"message":2,"send":[{"to":2,"message":2}]}
        {"node":2,"type":"receive","from":1,"message":2,"leader":2}
        """;
    String late =
        """
        {"node":1,"type":"start","send":[{"to":2,"message":1}]}
        {"node":2,"type":"receive","from":1,"message":1}
        """;
    Path reference = file("OnlyWinnerKnows.java");
    Path log = folder.resolve("run.jsonl");
    assertThat(Cli.run("validate", reference, Programs.write(log, lines)).out())
        .contains("yet to start");
    Cli whole = Cli.run("validate", reference, Programs.write(log, lines + late));
    assertSays(whole, "passed");
    assertThat(whole.out()).doesNotContain("yet to start");
  }

  @Test
  void aProgramIsHeldToAReferenceThatDeclaresThem() throws IOException {
    Path reference = file("OnlyWinnerKnows.java");
    String silent = python("only_winner_knows.py", "declares =", "unused =");
    assertSays(Cli.run("check" + RING + " --like", reference, "--program", silent), "holds");
    assertThat(Cli.run("conform" + RING, reference, "--program", silent).exit()).isZero();
    String deaf = python("only_winner_knows.py", "who > self.id", "False");
    assertThat(Cli.run("conform" + RING, reference, "--program", deaf).exit()).isOne();
  }
}
