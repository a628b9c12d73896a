package hustings.properties;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Knowledge;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.explore.Explorer;
import hustings.verify.simulate.Simulator;
import hustings.verify.trace.Trace;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

/** An {@code always} property that is false in one state only, half way through the election. */
class PassingStateTest {
  private static final int HOPS = 20;
  private static final Laps WRONG =
      new Laps(
          List.of(
              Requirement.always(
                  "uneven",
                  nodes -> !nodes.states().stream().allMatch(state -> state.seen == HOPS / 2))));

  record State(int seen, OptionalLong leader) implements NodeState {}

  /** Every node knows the leader from the start, and sends a token on its way. */
  private record Laps(List<Requirement<State>> properties) implements Algorithm<State, Integer> {
    @Override
    public Spec spec() {
      return Spec.of("laps", Networks.ONE_WAY_RING).knows(Knowledge.MEMBERS).startsAll().build();
    }

    @Override
    public State initial(Node self) {
      return new State(0, OptionalLong.of(Collections.max(self.members())));
    }

    @Override
    public State start(Node self, State state, Outbox<Integer> out) {
      out.send(Node.SUCCESSOR, 1);
      return state;
    }

    @Override
    public State receive(Node self, State state, int port, Integer hops, Outbox<Integer> out) {
      if (hops < HOPS) {
        out.send(Node.SUCCESSOR, hops + 1);
      }
      return new State(state.seen + 1, state.leader);
    }
  }

  private static Configuration ring(Laps laps) {
    return new Configuration(
        laps, Topologies.ring(3), new long[] {1, 2, 3}, Conditions.DEFAULT.with(Starters.ALL));
  }

  private static void assertCaught(Trace trace) {
    assertThat(trace).isNotNull();
    assertThat(trace.violation().property().label()).isEqualTo("uneven");
    assertThat(trace.events()).hasSizeGreaterThan(3 * HOPS / 2);
  }

  @Test
  void aSearchFindsItThoughReductionWouldLeaveItOut() {
    Result reduced = new Explorer().check(ring(new Laps(List.of())), Limits.none());
    assertThat(reduced.verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(reduced.figure("states")).as("one schedule only").isEqualTo(1 + 3 * (1 + HOPS));
    assertCaught(new Explorer().check(ring(WRONG), Limits.none()).trace());
  }

  @Test
  void aRunFindsIt() {
    assertCaught(new Simulator(ring(WRONG)).run().trace());
  }

  @Test
  void aCampaignFindsIt() {
    assertCaught(
        new Campaign(Trials.of(WRONG).on(Topologies.ring(3)).faults(Faults.none()), 100, 1)
            .run()
            .trace());
  }
}
