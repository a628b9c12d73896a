package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Starters;
import hustings.model.network.Timing;
import hustings.model.topology.TopologyBuilder;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.simulate.Simulator;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counters that never end, and ones that only take long to. */
class GrowingFieldTest {
  private static final Limits LIMITS = Limits.none().withThreads(1);

  record State(long beats, OptionalLong leader) implements NodeState {}

  /** A lone node counts the beats of its timer, and leads at the first or else at the last. */
  private record Counter(long last) implements Algorithm<State, String> {
    @Override
    public Spec spec() {
      return Spec.of("counter", Networks.ANY).build();
    }

    @Override
    public State initial(Node self) {
      return new State(0, OptionalLong.empty());
    }

    @Override
    public State start(Node self, State state, Outbox<String> out) {
      out.setPeriodic("beat", 1);
      return last == Long.MAX_VALUE ? new State(0, OptionalLong.of(self.id())) : state;
    }

    @Override
    public State receive(Node self, State state, int port, String message, Outbox<String> out) {
      return state;
    }

    @Override
    public State timeout(Node self, State state, String name, Outbox<String> out) {
      return state.beats < last
          ? new State(state.beats + 1, state.leader)
          : new State(last, OptionalLong.of(self.id()));
    }
  }

  private static Configuration apart(int nodes, long last, Conditions conditions) {
    return new Configuration(
        new Counter(last),
        new TopologyBuilder(nodes).build("apart"),
        LongStream.range(0, nodes).toArray(),
        conditions.with(Starters.ALL));
  }

  private static void assertNamed(Result result, long mostStates) {
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.reason()).startsWith("the field beats of node").contains("keeps growing");
    assertThat(result.figure("states")).isLessThan(mostStates);
  }

  @Test
  void oneCounterIsNamed() {
    assertNamed(new Explorer().check(apart(1, Long.MAX_VALUE, Conditions.DEFAULT), LIMITS), 3000);
  }

  /** Drift and early timeouts let each counter run at its own pace, so the states multiply. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void independentCountersAreNamed(boolean early) {
    Timing timing = early ? Timing.PUNCTUAL.withEarly(true) : Timing.PUNCTUAL.withDrift(50);
    Configuration four = apart(4, Long.MAX_VALUE, Conditions.DEFAULT.with(timing));
    assertNamed(new Explorer().check(four, LIMITS.withMaxStates(2_000_000)), 1_500_000);
  }

  @Test
  void aLongFiniteRunHolds() {
    Configuration slow = apart(2, 900, Conditions.DEFAULT);
    assertThat(new Explorer().check(slow, LIMITS).verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(new Simulator(slow).run().verdict()).isEqualTo(Verdict.PASSED);
  }

  @Test
  void aLongerOneIsNoViolationAndHoldsOnceItsStatesAreAllowed() {
    Configuration slower = apart(1, 5000, Conditions.DEFAULT);
    assertThat(new Explorer().check(slower, LIMITS).reason()).contains("--max-states");
    assertThat(new Explorer().check(slower, LIMITS.withMaxStates(3_000_000)).verdict())
        .isEqualTo(Verdict.HOLDS);
    assertThat(new Simulator(slower).run().verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(new Simulator(slower).patient().run().verdict()).isEqualTo(Verdict.PASSED);
  }
}
