package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.algorithms.Raft;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Links;
import hustings.model.network.Selection;
import hustings.model.network.Starters;
import hustings.model.network.Terms;
import hustings.model.network.TimeGrid;
import hustings.model.network.Timing;
import hustings.model.network.World;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.WorkerPool;
import hustings.verify.trace.Trace;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The search of the calm must not pass over a violation, nor pass without having happened. */
class AttemptTest {
  private record Poison(long term) implements Raft.Message {}

  /** Past the storm's terms, the first outcome of one node's coin makes the others throw. */
  private static final class Poisoned extends Raft {
    @Override
    protected State stand(Node self, State state, Outbox<Message> out) {
      if (self.id() == 0 && state.term() > 0 && state.leader().isEmpty() && out.choose(2) == 0) {
        out.sendAll(new Poison(0));
      }
      return super.stand(self, state, out);
    }

    @Override
    public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
      if (message instanceof Poison) {
        throw new IllegalStateException("poisoned");
      }
      return super.receive(self, state, port, message, out);
    }
  }

  /** It is in term 2 from its first step, and with equal timeouts it may never settle. */
  private static final class StartsLate extends Raft {
    @Override
    public State initial(Node self) {
      return new State(1, NOBODY, -1, Set.of(), OptionalLong.empty());
    }

    @Override
    public State start(Node self, State state, Outbox<Message> out) {
      State started = super.start(self, state, out);
      return self.id() == 0 ? stand(self, started, out) : started;
    }
  }

  private static Configuration pair(Raft raft, Terms terms, Selection selection) {
    Conditions conditions =
        Conditions.DEFAULT
            .with(Starters.ALL)
            .with(Links.LOSSY)
            .withEarlyTimeouts()
            .with(terms)
            .with(selection);
    return new Configuration(raft, Topologies.complete(2), new long[] {0, 1}, conditions);
  }

  /** With every calm taken as large. */
  private static Attempt lucky(Raft raft, Selection selection) {
    Configuration configuration = pair(raft, new Terms(1, 1, 3), selection);
    Conditions conditions = configuration.conditions();
    Timing timing = conditions.timing().with(new TimeGrid(50, 50, false));
    try (WorkerPool pool = new WorkerPool(1, 1)) {
      return new Attempt(
          configuration.with(conditions.with(timing)),
          Limits.none(),
          new Thresholds(1, 0, 1),
          pool,
          new Durations(timing),
          () -> false);
    }
  }

  @Test
  void aLoopThatAnotherOutcomeLeavesIsNoViolation() {
    Raft hesitant =
        new Raft() {
          @Override
          protected State stand(Node self, State state, Outbox<Message> out) {
            if (out.choose(3) == 1) {
              return super.stand(self, state, out);
            }
            await(self, out);
            return state;
          }
        };
    Attempt attempt = lucky(hesitant, Selection.USUAL);
    assertThat(attempt.counterexample).isNull();
    assertThat(attempt.cutOff).isNull();
  }

  @Test
  void ifEveryWayForTheCoinsLosesTheWholeCalmDecides() {
    Raft refusing =
        new Raft() {
          @Override
          protected boolean mayVote(Node self, State state, long candidate, int log) {
            return state.term() < 2 && super.mayVote(self, state, candidate, log);
          }
        };
    assertThat(lucky(refusing, Selection.USUAL).counterexample.loopStart())
        .isEqualTo(Trace.NO_LOOP);
  }

  @Test
  void aLoopWithNoLeaderAndNoNewTermIsAViolation() {
    Raft weary =
        new Raft() {
          @Override
          protected State stand(Node self, State state, Outbox<Message> out) {
            if (state.term() == 0) {
              return super.stand(self, state, out);
            }
            await(self, out);
            return state;
          }
        };
    assertThat(lucky(weary, Selection.USUAL).counterexample.loopStart())
        .isNotEqualTo(Trace.NO_LOOP);
  }

  @Test
  void underALeaderEveryOutcomeIsTried() {
    Raft fickle =
        new Raft() {
          @Override
          public State receive(
              Node self, State state, int port, Message message, Outbox<Message> out) {
            return (message instanceof Heartbeat
                    && state.leader().isPresent()
                    && out.choose(3) == 1
                    && state.leader().getAsLong() != self.id())
                ? stand(self, state, out)
                : super.receive(self, state, port, message, out);
          }
        };
    Attempt attempt = lucky(fickle, Selection.USUAL);
    assertThat(attempt.counterexample == null && attempt.cutOff == null).isFalse();
  }

  @Test
  void oneWayForTheCoinsWinsOnlyWhereTheyCan() {
    Attempt right = lucky(new Raft(), Selection.USUAL);
    assertThat(right.counterexample).isNull();
    assertThat(right.notes).anyMatch(note -> note.contains("one way for the coins"));
    assertThat(lucky(new Raft(), Selection.USUAL.set("longest", 100)).counterexample).isNotNull();
  }

  @Test
  void aViolationThatOneWayMeetsStandsThoughAnotherWins() {
    assertThat(lucky(new Poisoned(), Selection.USUAL).counterexample).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCalmThatNeverBeginsIsNoPass(boolean reduce) {
    Selection equalWaits = Selection.USUAL.set("longest", 100);
    Limits limits = reduce ? Limits.none() : Limits.none().unreduced();
    Result usual = new Explorer().check(pair(new StartsLate(), Terms.USUAL, equalWaits), limits);
    assertThat(usual.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(usual.reason()).contains("the calm never began");
    assertThat(
            new Explorer()
                .check(pair(new StartsLate(), new Terms(3, 3, 3), equalWaits), limits)
                .verdict())
        .isEqualTo(Verdict.VIOLATED);
  }

  /**
   * Who has led, and who follows, may differ in a state that another order of events leaves out.
   */
  @Test
  void inAQuorumsCalmOnlyEventsThatChangeNoStateAreTakenAlone() {
    Configuration raft =
        pair(new Raft(), Terms.USUAL, Selection.USUAL.judging(List.of("settling", "one-per-term")));
    Tables tables = new Tables(World.initial(raft), new Durations(raft.conditions().timing()));
    assertThat(PersistentSets.Demands.of(tables).invisible()).isTrue();
  }
}
