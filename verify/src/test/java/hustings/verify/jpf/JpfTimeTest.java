package hustings.verify.jpf;

import static hustings.model.network.Conditions.DEFAULT;
import static hustings.verify.jpf.Cases.LIMITS;
import static hustings.verify.jpf.Cases.assertBreaks;
import static hustings.verify.jpf.Cases.assertFoundByJpf;
import static hustings.verify.jpf.Cases.assertHolds;
import static hustings.verify.jpf.Cases.ring;
import static hustings.verify.jpf.Cases.underJpf;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Property;
import hustings.model.network.Selection;
import hustings.model.network.Timing;
import hustings.verify.Figure;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.explore.Explorer;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JpfTimeTest {
  record State(OptionalLong leader, boolean candidate) implements NodeState {}

  enum Mistake {
    NONE,
    ONE_COIN_IN_THREE,
    FLIPS,
    FLIPS_AT_RANDOM
  }

  /** A node alone on its ring, which leads once a coin has come up heads, and then beats. */
  record Waiter(Mistake mistake) implements Algorithm<State, String> {
    @Override
    public Spec spec() {
      return Spec.of("waiter", Networks.ONE_WAY_RING).eventual().parameter("longest", 3).build();
    }

    @Override
    public List<Requirement<State>> properties() {
      return List.of(
          Requirement.always(
              "hurried", nodes -> !nodes.state(0).candidate() || nodes.parameter("longest") < 9),
          Requirement.eventually("led", nodes -> nodes.state(0).leader().isPresent()),
          Requirement.sometimes("standing", nodes -> nodes.state(0).candidate()));
    }

    @Override
    public State initial(Node self) {
      return new State(OptionalLong.empty(), false);
    }

    @Override
    public State start(Node self, State state, Outbox<String> out) {
      out.set("wait", 2, self.parameter("longest"));
      return new State(OptionalLong.empty(), true);
    }

    @Override
    public State receive(Node self, State state, int port, String message, Outbox<String> out) {
      return state;
    }

    @Override
    public State timeout(Node self, State state, String name, Outbox<String> out) {
      State leading = new State(OptionalLong.of(self.id()), false);
      if (name.equals("beat")) {
        boolean flips =
            mistake == Mistake.FLIPS || (mistake == Mistake.FLIPS_AT_RANDOM && out.choose(2) == 1);
        return flips && state.leader().isPresent() ? initial(self) : leading;
      } else if (out.choose(2) == 0) {
        return start(self, state, out);
      } else if (mistake == Mistake.ONE_COIN_IN_THREE && out.choose(3) == 2) {
        throw new IllegalStateException("unlucky");
      }
      out.send(Node.SUCCESSOR, "leading");
      out.setPeriodic("beat", 2);
      return leading;
    }
  }

  static Stream<Timing> timings() {
    Timing punctual = Timing.PUNCTUAL;
    return Stream.of(
        punctual, punctual.withDelay(1), punctual.withDrift(50), punctual.withEarly(true));
  }

  @ParameterizedTest
  @MethodSource("timings")
  void coversEveryMomentCoinAndDrawThatExploreDoes(Timing timing) {
    Configuration configuration = ring(new Waiter(Mistake.NONE), DEFAULT.with(timing), 1);

    Result result = assertHolds(underJpf(configuration));

    Result explored = new Explorer().check(configuration, LIMITS.unreduced());
    assertThat(result.figures()).containsAllEntriesOf(explored.figures());
    assertThat(result.count(new Figure(Figure.Kind.WITNESS, "standing"))).isOne();
  }

  @Test
  void findsWhatOnlyTheLastOutcomeOfTwoCoinsBreaks() {
    assertFoundByJpf(
        underJpf(ring(new Waiter(Mistake.ONE_COIN_IN_THREE), DEFAULT, 1)), Property.EXCEPTION);
  }

  @Test
  void findsALoopThatNeverSettles() {
    assertFoundByJpf(underJpf(ring(new Waiter(Mistake.FLIPS), DEFAULT, 1)), Property.SETTLING);
  }

  @Test
  void leavesALoopWithCoinsToExploreAndConfirmsIt() {
    assertBreaks(
        underJpf(ring(new Waiter(Mistake.FLIPS_AT_RANDOM), DEFAULT, 1)),
        Property.SETTLING,
        "saw the same property break");
  }

  @Test
  void judgesADeclaredPropertyWithTheParametersThatAreSet() {
    Conditions slow = DEFAULT.with(Selection.USUAL.set("longest", 10));

    Result result = underJpf(ring(new Waiter(Mistake.NONE), slow, 1));

    assertThat(result.verdict()).as(result.reason()).isEqualTo(Verdict.VIOLATED);
    assertThat(result.violation().property().label()).isEqualTo("hurried");
    assertThat(result.notes()).singleElement().asString().contains("JPF's own search found this");
  }
}
