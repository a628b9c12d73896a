package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Property;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.model.topology.TopologyBuilder;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Races that only one order of deliveries loses, which reduction must not leave out. */
class ReductionTest {
  private static final Conditions ALL_START = Conditions.DEFAULT.with(Starters.ALL);
  private static final int START = -1;
  private static final int EXPECTED = -2;
  private static final int FOLLOWER = -3;
  private static final int PROMPT = -4;

  private record State(boolean hasExpected, OptionalLong leader) implements NodeState {}

  private interface Script {
    void on(long node, int message, Outbox<Integer> out);
  }

  /** Node 0 leads, and throws if it gets {@code FOLLOWER} before {@code EXPECTED}. */
  private record Race(Script script) implements Algorithm<State, Integer> {
    @Override
    public Spec spec() {
      return Spec.of("race", Networks.ANY).winner(Winner.MIN).eventual().build();
    }

    @Override
    public State initial(Node self) {
      return new State(false, OptionalLong.of(0));
    }

    @Override
    public State start(Node self, State state, Outbox<Integer> out) {
      return receive(self, state, -1, START, out);
    }

    @Override
    public State receive(Node self, State state, int port, Integer message, Outbox<Integer> out) {
      if (message == FOLLOWER && !state.hasExpected()) {
        throw new IllegalStateException("overtaken");
      }
      script.on(self.id(), message, out);
      return new State(state.hasExpected() || message == EXPECTED, state.leader());
    }
  }

  private static Result check(Topology topology, Conditions conditions, Script script) {
    long[] ids = LongStream.range(0, topology.nodes()).toArray();
    return new Explorer()
        .check(
            new Configuration(new Race(script), topology, ids, conditions),
            Limits.none().withThreads(1).withMaxStates(200));
  }

  private static void assertOvertaken(Result result) {
    assertThat(result.verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(result.violation().property()).isEqualTo(Property.EXCEPTION);
  }

  @Test
  void aMessageNotYetSentMayArriveFirstOnAnotherLink() {
    Topology fork = new TopologyBuilder(3).link(0, 1).link(0, 2).build("fork");
    assertOvertaken(
        check(
            fork,
            ALL_START,
            (node, message, out) -> {
              if (node == 0 && message == START) {
                out.send(1, PROMPT);
              } else if (node == 1) {
                out.send(0, EXPECTED);
              } else if (message == PROMPT) {
                out.send(0, FOLLOWER);
              }
            }));
  }

  @Test
  void aMessageNotYetSentMayOvertakeOnlyOnAnUnorderedLink() {
    Script script =
        (node, message, out) -> {
          if (node == 1) {
            out.send(0, message == START ? EXPECTED : FOLLOWER);
          } else if (message == START) {
            out.send(0, PROMPT);
          }
        };
    assertThat(check(Topologies.path(2), ALL_START, script).verdict()).isEqualTo(Verdict.HOLDS);
    assertOvertaken(check(Topologies.path(2), ALL_START.unordered(), script));
  }

  @Test
  void anEndlessExchangeDoesNotHideAViolationBesideIt() {
    Topology pairs = new TopologyBuilder(4).link(0, 1).link(2, 3).build("two pairs");
    assertOvertaken(
        check(
            pairs,
            ALL_START,
            (node, message, out) -> {
              if (node < 2 && (node == 0 || message != START)) {
                out.send(0, message + 1);
              } else if (node == 3) {
                out.send(0, FOLLOWER);
              }
            }));
  }

  @Test
  void noSetOfNodesIsChosenPastOneWordOfThem() {
    Script silent = (node, message, out) -> {};
    assertThat(check(Topologies.path(63), ALL_START, silent).notes())
        .singleElement()
        .asString()
        .contains("reduction");
    assertThat(check(Topologies.path(64), ALL_START, silent).notes()).isEmpty();
  }

  @Test
  void linksThatEarlyTimeoutsFillWithoutEndAreSearchedAsSets() {
    Conditions early = Conditions.DEFAULT.withEarlyTimeouts().with(Starters.of(0));
    Result result =
        new Explorer()
            .check(
                new Configuration(
                    Algorithms.named("bully"), Topologies.complete(3), new long[] {1, 2, 3}, early),
                Limits.none().withThreads(1).withMaxStates(60_000));
    assertThat(result.verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(result.notes()).contains(MergedCopies.NOTE);
  }
}
