package hustings.verify.elections;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.algorithms.Raft;
import hustings.model.algorithms.RaftPrevote;
import hustings.model.network.Cut;
import hustings.model.network.Property;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.api.Election;
import hustings.verify.auto.Engines;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Raft and its variants, each in the smallest scope that shows its verdict. */
class RaftTest {
  /** Raft with one mistake. */
  private static final class Wrong extends Raft {
    enum Mistake {
      VOTE_NOT_STORED,
      OLD_VOTE_COUNTED,
      REPEATED_VOTE_COUNTED,
      QUORUM_OF_ONE,
      NEVER_VOTES
    }

    private final Mistake mistake;

    Wrong(Mistake mistake) {
      this.mistake = mistake;
    }

    @Override
    public Spec spec() {
      return super.spec().variant("wrong-raft").build();
    }

    @Override
    public Raft.State restart(Node self, Raft.State state) {
      return mistake == Mistake.VOTE_NOT_STORED
          ? new Raft.State(state.term(), NOBODY, state.log(), Set.of(), OptionalLong.empty())
          : super.restart(self, state);
    }

    @Override
    public Raft.State receive(
        Node self, Raft.State state, int port, Message message, Outbox<Message> out) {
      boolean old =
          mistake == Mistake.OLD_VOTE_COUNTED
              && message instanceof Vote
              && message.term() < state.term();
      return super.receive(self, state, port, old ? new Vote(state.term()) : message, out);
    }

    @Override
    protected boolean mayVote(Node self, Raft.State state, long candidate, int log) {
      return mistake != Mistake.NEVER_VOTES && super.mayVote(self, state, candidate, log);
    }

    @Override
    protected Raft.State count(Node self, Raft.State state, long voter, Outbox<Message> out) {
      if (mistake == Mistake.QUORUM_OF_ONE) {
        return super.count(self, state.with(Set.of(-2L, -3L), state.leader()), voter, out);
      }
      boolean again = mistake == Mistake.REPEATED_VOTE_COUNTED && state.votes().contains(voter);
      return super.count(self, state, again ? -2 : voter, out);
    }
  }

  /** Pre-vote, with a leader that never steps down. */
  private static final class PrevoteAlone extends RaftPrevote {
    @Override
    public Spec spec() {
      return super.spec().variant("prevote-alone").build();
    }

    @Override
    protected RaftPrevote.State watch(Node self, Raft.State leader, Outbox<Raft.Message> out) {
      return new RaftPrevote.State(leader, Set.of());
    }
  }

  private static Election oneTerm(Algorithm<?, ?> algorithm) {
    return Election.of(algorithm)
        .on("complete:3")
        .option("terms", 1)
        .crashes(0)
        .engine(Engines.EXPLORE);
  }

  private static Cut cutIn(Result result) {
    return Objects.requireNonNull(result.trace()).events().stream()
        .filter(Cut.class::isInstance)
        .map(Cut.class::cast)
        .findFirst()
        .orElseThrow();
  }

  @Test
  void holdsWithNoOptions() {
    assertThat(Election.of(new Raft()).assertHolds().scope())
        .contains("lose, repeat and reorder", "1 recovery", "term 2", "within 3 more terms");
  }

  @ParameterizedTest
  @EnumSource(value = Wrong.Mistake.class, mode = EnumSource.Mode.EXCLUDE, names = "NEVER_VOTES")
  void aMistakeGivesATermTwoLeadersWithNoOptions(Wrong.Mistake mistake) {
    Election.of(new Wrong(mistake)).assertViolates(Property.ONE_PER_TERM);
  }

  @Test
  void itTakesFourNodesForARepeatedVoteToMatter() {
    oneTerm(new Wrong(Wrong.Mistake.REPEATED_VOTE_COUNTED))
        .properties("one-per-term")
        .assertHolds();
  }

  @Test
  void aStormThatElectsNobodyProvesNothing() {
    Result result =
        oneTerm(new Wrong(Wrong.Mistake.NEVER_VOTES)).properties("one-per-term").check();
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.reason()).contains("nobody was ever elected");
  }

  @Test
  void reachingTheBoundIsNotSettling() {
    oneTerm(new Wrong(Wrong.Mistake.NEVER_VOTES)).assertViolates(Property.SETTLING);
    oneTerm(new Raft()).option("settle-within", 0).assertViolates(Property.SETTLING);
  }

  @Test
  void equalTimeoutsSplitTheVoteForEver() {
    oneTerm(new Raft()).set("longest", 100).assertViolates(Property.SETTLING);
  }

  @Test
  void halfOfTheVotersAreOwedNoLeader() {
    oneTerm(new Raft()).on("complete:2").crashes(1).option("recoveries", 0).assertHolds();
  }

  @Test
  void aMinorityIsOwedNoLeader() {
    oneTerm(new Raft()).option("down", "0,1").assertHolds();
  }

  @Test
  void oneCutLinkCanUnseatEveryLeader() {
    Cut cut = cutIn(oneTerm(new Raft()).upTo(1, Fault.CUT).assertViolates(Property.SETTLING));
    assertThat(cut.from().size() + cut.to().size()).isEqualTo(2);
  }

  @Test
  void aWinnersLogIsAsFreshAsAMajoritys() {
    oneTerm(new Raft()).set("logs", 2).properties("fresh-log").assertHolds();
    oneTerm(new Wrong(Wrong.Mistake.QUORUM_OF_ONE))
        .set("logs", 2)
        .properties("fresh-log")
        .assertViolates("fresh-log");
  }

  @Test
  void prevoteSettlesWithALinkDown() {
    oneTerm(new PrevoteAlone()).upTo(0, Fault.CUT).option("down", "0").assertHolds();
  }

  @Test
  @Tag("long")
  void prevoteAloneNeverSettlesOnceTheLeaderCannotHear() {
    assertThat(cutIn(oneTerm(new PrevoteAlone()).assertViolates(Property.SETTLING)).bothWays())
        .isFalse();
  }

  @Test
  @Tag("long")
  void prevoteWithSteppingDownSettlesUnderEveryCut() {
    assertThat(Election.of(new RaftPrevote()).assertHolds().scope()).contains("1 cut");
  }
}
