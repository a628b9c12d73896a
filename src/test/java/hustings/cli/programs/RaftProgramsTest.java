package hustings.cli.programs;

import static hustings.cli.programs.Programs.quoted;
import static hustings.cli.programs.Programs.run;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.cli.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Raft and its variants as programs: terms, disks and cuts through the protocol. */
class RaftProgramsTest {
  private static final String EXAMPLE =
      "python3 -B " + quoted(Cli.ROOT.resolve("examples/python/raft.py"));

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Raft             | complete:3 --terms 2             | holds
          VoteNotStored    | complete:3 --terms 1             | violated
          VoteNotStored    | complete:3 --terms 1 --crashes 0 | holds
          OldVoteCounted   | complete:3 --terms 2 --crashes 0 | violated
          OldVoteCounted   | complete:3 --terms 1 --crashes 0 | holds
          VoteCountedTwice | complete:4 --terms 1 --crashes 0 | violated
          VoteCountedTwice | complete:3 --terms 1 --crashes 0 | holds
          FixedTimeouts    | complete:3 --terms 1             | holds
          PreVote          | complete:3 --terms 1             | holds
          StepsDown        | complete:3 --terms 1             | holds
          """)
  void theStorm(String variant, String scope, String verdict) {
    Cli check = run("check --json --properties one-per-term --topology " + scope, raft(variant));
    assertThat(check.json().get("verdict").asText()).as("%s", check).isEqualTo(verdict);
  }

  @Test
  void equalTimeoutsSplitTheVoteForEver() {
    assertThat(replayed("--terms 0 --crashes 0", "FixedTimeouts"))
        .contains("settling is violated")
        .doesNotContain("leader: none ->");
  }

  @Test
  void aVoteThatIsNotStoredIsGivenTwice() {
    assertThat(replayed("--terms 1 --properties one-per-term", "VoteNotStored"))
        .contains("recovers\n       on disk: [1,null]", "have both led in term 1");
    assertThat(run("replay " + trace(), EXAMPLE).exit()).isEqualTo(2);
  }

  @Test
  @Tag("long")
  void theExampleHoldsWithNoOptions() {
    Cli check = run("check --json", EXAMPLE);
    assertThat(check.json().get("verdict").asText()).as("%s", check).isEqualTo("holds");
    assertThat(check.json().get("scope").asText()).contains("1 recovery", "reaches term 2");
  }

  @Test
  @Tag("long")
  void withCutsTheExampleMayNeverSettle() {
    assertThat(replayed("--terms 0 --crashes 0 --cuts 1", "Raft"))
        .contains("nothing more gets", "settling is violated");
  }

  @Test
  @Tag("long")
  void preVoteAloneStallsOnceTheLeaderCannotHear() {
    Cli check = run("check --topology complete:3 --terms 1 --crashes 0 --cuts 1", raft("PreVote"));
    assertThat(check.exit()).as("%s", check).isOne();
    assertThat(check.out()).contains("nothing more gets from", "leads, and has no quorum");
  }

  @ParameterizedTest
  @Tag("long")
  @CsvSource({"Raft, violated", "PreVote, holds"})
  void withOneLinkDown(String variant, String verdict) {
    Cli check =
        run("check --json --topology complete:3 --terms 1 --crashes 0 --down 0", raft(variant));
    assertThat(check.json().get("verdict").asText()).as("%s", check).isEqualTo(verdict);
  }

  @Test
  @Tag("long")
  void preVoteAndSteppingDownSettleUnderAnyCut() {
    Cli check =
        run("check --json --topology complete:3 --terms 1 --crashes 0 --cuts 1", raft("StepsDown"));
    assertThat(check.json().get("verdict").asText()).as("%s", check).isEqualTo("holds");
  }

  @Test
  void aTermThatRisesUnheededIsNoLivelock() {
    Cli check =
        run("check --engine explore --ids 1,2,3 --terms 1 --crashes 0 --down 0", raft("Loyal"));
    assertThat(check.out()).as("%s", check).startsWith("inconclusive").contains("that it ignores");
  }

  @Test
  void whoVotesAndStandsIsRecorded() {
    String program = Programs.python("disks.py", "roles");
    Cli check = run("check --ids 1,2,3 --crashes 0 --trace " + trace(), program);
    assertThat(check.out())
        .as("%s", check)
        .contains("violated: quorum", "node 2 (id 3) can reach a majority");
    assertThat(Cli.run("replay", trace()).out()).contains("node 2 (id 3) can reach a majority");
  }

  @Test
  void aNodeThatRestartsIsToldOfItsDiskAndItsLinks() {
    Cli check =
        run(
            "check --topology complete:2 --ids 1,2 --crashes 2 --recoveries 1 --properties never-alone",
            Programs.python("disks.py", "links"));
    assertThat(check.out()).as("%s", check).contains("violated: never-alone", "on disk: 1");
  }

  @Test
  void likeRaftNeedsTerms() {
    Cli check = run("check --like raft", Programs.python("disks.py", "links"));
    assertThat(check.exit()).isEqualTo(2);
    assertThat(check.err()).contains("raft has terms");
  }

  /** The story of a violation, which must be the same with the program and without. */
  private String replayed(String scope, String variant) {
    Cli check = run("check --topology complete:3 " + scope + " --trace " + trace(), raft(variant));
    assertThat(check.exit()).as("%s", check).isOne();
    Cli recorded = Cli.run("replay", trace());
    Cli live = run("replay " + trace(), raft(variant));
    assertThat(recorded.exit()).as("%s", recorded).isOne();
    assertThat(live.exit()).as("%s", live).isOne();
    assertThat(story(recorded)).isEqualTo(story(live));
    return story(recorded);
  }

  private static String story(Cli replay) {
    return replay.out().substring(replay.out().indexOf("  1. "));
  }

  private Path trace() {
    return folder.resolve("trace.json");
  }

  private static String raft(String variant) {
    return Programs.python("rafts.py", variant);
  }
}
