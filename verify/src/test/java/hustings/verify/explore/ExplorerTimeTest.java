package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Input;
import hustings.model.network.Property;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.scope.IdOrders;
import hustings.verify.trace.ExternalAlgorithm;
import hustings.verify.wrong.Altered;
import hustings.verify.wrong.HiddenCounter;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Timers and rounds, which the short cuts for deliveries must not hide. */
class ExplorerTimeTest {
  private static final Limits LIMITS = Limits.none().withThreads(1);

  enum Habit {
    RESETS_ITS_TIMER,
    STOPS_TIME,
    FLIPS_EACH_ROUND,
    DOUBTS_ON_A_TIMEOUT
  }

  record State(boolean flipped, OptionalLong leader) implements NodeState {}

  /** A node that is alone on its ring, and elects itself as it starts. */
  private record Loner(Habit habit) implements Algorithm<State, String> {
    @Override
    public Spec spec() {
      Spec.Builder spec = Spec.of("loner", Networks.ONE_WAY_RING);
      return (habit == Habit.FLIPS_EACH_ROUND ? spec.rounds() : spec).build();
    }

    @Override
    public State initial(Node self) {
      return new State(false, OptionalLong.empty());
    }

    @Override
    public State start(Node self, State state, Outbox<String> out) {
      if (habit != Habit.FLIPS_EACH_ROUND) {
        out.set("alarm", 1);
        out.send(Node.SUCCESSOR, "calm");
      }
      return new State(false, OptionalLong.of(self.id()));
    }

    @Override
    public State receive(Node self, State state, int port, String message, Outbox<String> out) {
      if (habit == Habit.DOUBTS_ON_A_TIMEOUT) {
        out.cancel("alarm");
      }
      return state;
    }

    @Override
    public State timeout(Node self, State state, String name, Outbox<String> out) {
      out.set(name, habit == Habit.STOPS_TIME ? 0 : 1);
      return habit == Habit.DOUBTS_ON_A_TIMEOUT ? initial(self) : state;
    }

    @Override
    public State round(Node self, State state, Outbox<String> out) {
      return new State(!state.flipped(), state.leader());
    }
  }

  private static Result check(Habit habit, Conditions conditions) {
    return new Explorer()
        .check(
            new Configuration(new Loner(habit), Topologies.ring(1), new long[] {1}, conditions),
            LIMITS);
  }

  @ParameterizedTest
  @EnumSource(names = {"RESETS_ITS_TIMER", "FLIPS_EACH_ROUND"})
  void aLoopInWhichTimePassesIsNoViolation(Habit habit) {
    assertThat(check(habit, Conditions.DEFAULT).verdict()).isEqualTo(Verdict.HOLDS);
  }

  @Test
  void aLoopNeedsNoMessages() {
    assertThat(check(Habit.STOPS_TIME, Conditions.DEFAULT).violation().property())
        .isEqualTo(Property.TERMINATION);
  }

  @Test
  void onlyAnEarlyTimeoutOvertakesAMessage() {
    assertThat(check(Habit.DOUBTS_ON_A_TIMEOUT, Conditions.DEFAULT).verdict())
        .isEqualTo(Verdict.HOLDS);
    assertThat(
            check(Habit.DOUBTS_ON_A_TIMEOUT, Conditions.DEFAULT.withEarlyTimeouts())
                .violation()
                .property())
        .isEqualTo(Property.STABILITY);
  }

  @Test
  @Tag("wide")
  void aSearchForCyclesThatIsCutOffIsNeverAPass() {
    Configuration bully =
        new Configuration(
            Algorithms.named("bully"),
            Topologies.complete(4),
            IdOrders.sparse(4, 1),
            Conditions.DEFAULT);
    Limits limits = LIMITS.unreduced().withTimeout(Duration.ofSeconds(1));
    Limits dawdling =
        limits.withProgress(
            (unit, done, total) -> {
              while (unit.contains("cycles") && !limits.isOutOfTime()) {
                LockSupport.parkNanos(1_000_000);
              }
            });
    assertThat(new Explorer().check(bully, dawdling).reason()).contains(Reason.OUT_OF_TIME.words());
  }

  /** The search for cycles calls round handlers again, and must not lose the loop in silence. */
  @Test
  void aHandlerThatLaterChangesItsAnswerIsNeverAPass() {
    HiddenCounter levelsLeft = new HiddenCounter();
    var fickle =
        new Altered<>(new Loner(Habit.FLIPS_EACH_ROUND)) {
          @Override
          public State round(Node self, State state, Outbox<String> out) {
            State next = super.round(self, state, out);
            return levelsLeft.get() < 0 ? new State(next.flipped(), OptionalLong.empty()) : next;
          }
        };
    Configuration alone =
        new Configuration(fickle, Topologies.ring(1), new long[] {1}, Conditions.DEFAULT);
    Function<Integer, Limits> counting =
        step ->
            LIMITS.withProgress(
                (unit, done, total) -> levelsLeft.addAndGet(unit.equals("states") ? step : 0));
    assertThat(new Explorer().check(alone, counting.apply(1)).verdict()).isEqualTo(Verdict.HOLDS);
    levelsLeft.decrementAndGet();
    Result result = new Explorer().check(alone, counting.apply(-1));
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.reason()).contains("not deterministic");
  }

  @Test
  void aLoopIsFoundHoweverManyStatesComeBeforeIt() {
    record Count(int timeouts, OptionalLong leader) implements NodeState {}
    int last = 5_000;
    ExternalAlgorithm<Count, String> counter =
        new ExternalAlgorithm<>() {
          @Override
          public Spec spec() {
            return Spec.of("counter", Networks.RING).build();
          }

          @Override
          public Count initial(Node self) {
            return new Count(0, OptionalLong.empty());
          }

          @Override
          public Count react(Node self, Count state, Input input, Outbox<String> out) {
            out.set("again", 0);
            return new Count(Math.min(last, state.timeouts() + 1), OptionalLong.of(self.id()));
          }
        };
    Configuration alone =
        new Configuration(counter, Topologies.ring(1), new long[] {1}, Conditions.DEFAULT);
    Limits trusting = LIMITS.unreduced().withMaxStates(3_000_000);
    assertThat(new Explorer().check(alone, trusting).trace().loopStart()).isEqualTo(last);
  }
}
