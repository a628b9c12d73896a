package hustings.verify.explore;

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
import hustings.model.network.Selection;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.simulate.Simulator;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Verdicts on loops that turn on which properties are chosen, or on which draws are tried. */
class LivenessTest {
  private static final String START = "start";
  private static final String ECHO = "echo";

  record State(String memory, boolean leads) implements NodeState {
    @Override
    public OptionalLong leader() {
      return leads ? OptionalLong.of(1) : OptionalLong.empty();
    }
  }

  private interface Script {
    State on(State state, String input, Outbox<String> out);
  }

  /** A node that is alone on its ring. */
  private record Loner(Script script) implements Algorithm<State, String> {
    @Override
    public Spec spec() {
      return Spec.of("loner", Networks.ONE_WAY_RING).eventual().build();
    }

    @Override
    public List<Requirement<State>> properties() {
      return List.of(
          Requirement.eventually("leads", nodes -> nodes.state(0).leads),
          Requirement.eventually("forgets", nodes -> !nodes.state(0).memory.equals(ECHO)),
          Requirement.sometimes("led", nodes -> nodes.state(0).leads),
          Requirement.sometimes("crashed", nodes -> !nodes.isLive(0)));
    }

    @Override
    public State initial(Node self) {
      return new State("", false);
    }

    @Override
    public State start(Node self, State state, Outbox<String> out) {
      return script.on(state, START, out);
    }

    @Override
    public State receive(Node self, State state, int port, String message, Outbox<String> out) {
      return script.on(state, message, out);
    }

    @Override
    public State timeout(Node self, State state, String name, Outbox<String> out) {
      return script.on(state, name, out);
    }
  }

  private static Configuration alone(Script script, String... properties) {
    Conditions conditions =
        Conditions.DEFAULT.with(Starters.ALL).with(Selection.USUAL.judging(List.of(properties)));
    return new Configuration(new Loner(script), Topologies.ring(1), new long[] {1}, conditions);
  }

  private static Result check(Configuration configuration) {
    return new Explorer().check(configuration, Limits.none().withThreads(1));
  }

  @ParameterizedTest
  @CsvSource({"settling, false", "completion, false", "leads, false", "completion, true"})
  void aChosenPropertyIsJudgedOnALoopThatBreaksOthersToo(String property, boolean timed) {
    Configuration flapping =
        alone(
            (state, input, out) -> {
              if (timed) {
                out.set(ECHO, 1);
              } else {
                out.send(Node.SUCCESSOR, ECHO);
              }
              return new State("", !state.leads);
            },
            property);
    assertThat(check(flapping).violation().property().label()).isEqualTo(property);
    assertThat(new Simulator(flapping).run().violation().property().label()).isEqualTo(property);
  }

  /** A timer that is due only now and then is not owed throughout, so it need never fire. */
  @ParameterizedTest
  @CsvSource({"true, VIOLATED", "false, HOLDS"})
  void aLoopMayKeepCancellingTheTimerThatWouldEndIt(boolean cancels, Verdict verdict) {
    Script restless =
        (state, input, out) -> {
          if (state.leads || input.equals("end")) {
            return new State("", true);
          }
          out.send(Node.SUCCESSOR, ECHO);
          if (state.memory.isEmpty()) {
            out.set("end", 0);
          } else if (cancels) {
            out.cancel("end");
          }
          return new State(state.memory.isEmpty() ? "set" : "", false);
        };
    assertThat(check(alone(restless, "termination")).verdict()).isEqualTo(verdict);
  }

  @Test
  void anEventuallyPropertyMustHoldAllTheWayRound() {
    Script blinking =
        (state, input, out) -> {
          out.set(ECHO, 1);
          return new State(input.equals(ECHO) && state.memory.isEmpty() ? ECHO : "", true);
        };
    assertThat(check(alone(blinking)).violation().property().label()).isEqualTo("forgets");
  }

  @Test
  void aSometimesPropertyNeedsAWitnessUnderTimersToo() {
    Result result =
        check(
            alone(
                (state, input, out) -> {
                  out.set(ECHO, 1);
                  return new State("", true);
                }));
    assertThat(result.counts())
        .containsEntry(new Figure(Figure.Kind.WITNESS, "led"), 1L)
        .containsEntry(new Figure(Figure.Kind.WITNESS, "crashed"), 0L);
  }

  /** Tries again until two draws fall in order between the ends of their range, with no tie. */
  private static Configuration drawing(long min, String wanted) {
    return alone(
        (state, input, out) -> {
          String fired = input.equals(START) ? "" : state.memory + input;
          if (fired.length() % 4 != 0 || fired.equals(wanted)) {
            return new State(fired, fired.equals(wanted));
          }
          out.set("a", min);
          out.set("b", min, 2 * min);
          out.set("c", min, 2 * min);
          out.set("d", 2 * min);
          return new State("", false);
        });
  }

  @Test
  void aLoopThatOnlyRareDrawsLeaveIsNoViolation() {
    assertThat(check(drawing(2, "abcd")).verdict())
        .as("only a tie fits")
        .isEqualTo(Verdict.VIOLATED);
    assertThat(check(drawing(6, "abcd")).verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(check(drawing(150, "abcd")).verdict()).isEqualTo(Verdict.HOLDS);
  }

  @Test
  void aLoopSaysSoIfSomeDrawsWereNotTried() {
    Result narrow = check(drawing(6, "dcba"));
    assertThat(narrow.verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(narrow.notes()).containsExactly(Exploration.REDUCED);
    assertThat(
            new Explorer().check(drawing(150, "dcba"), Limits.none().withMaxStates(2000)).notes())
        .anyMatch(note -> note.contains("the draws between were too many to try"));
  }
}
