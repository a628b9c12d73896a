package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Leadership;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Links;
import hustings.model.network.Selection;
import hustings.model.network.Starters;
import hustings.model.network.Terms;
import hustings.model.network.World;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Limits;
import hustings.verify.networks.TopologySpecs;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Any one way in which a node, a link or a promise is special must rule a renaming out. */
class SymmetryBreakingTest {
  enum Oddity {
    NONE,
    LEADER,
    TERM,
    CANDIDATE,
    TIMER,
    FEWER_STATES,
    FEWER_MESSAGES,
    ANOTHER_MESSAGE,
    SECOND_MESSAGE,
    EXCHANGED_MESSAGES,
    ANOTHER_OUTCOME
  }

  record Phase(int step, long term, boolean candidate, OptionalLong leader) implements NodeState {}

  /** The node with id 0 differs from the other in one way, on its timeout. */
  private record Odd(Oddity oddity, Spec spec) implements Algorithm<Phase, Integer> {
    private boolean is(Node self, Oddity which) {
      return oddity == which && self.id() == 0;
    }

    @Override
    public Phase initial(Node self) {
      return new Phase(0, 0, false, OptionalLong.empty());
    }

    @Override
    public Phase start(Node self, Phase state, Outbox<Integer> out) {
      out.set("wait", 1);
      return state;
    }

    @Override
    public Phase timeout(Node self, Phase state, String name, Outbox<Integer> out) {
      int coin = out.choose(is(self, Oddity.ANOTHER_OUTCOME) ? 3 : 2);
      out.send(0, is(self, Oddity.FEWER_MESSAGES) ? 0 : coin);
      out.send(0, is(self, Oddity.SECOND_MESSAGE) ? 0 : 7);
      if (oddity == Oddity.EXCHANGED_MESSAGES) {
        out.send(0, 1 - coin);
        out.send(0, self.id() == 0 ? 1 - coin : coin);
      }
      if (is(self, Oddity.ANOTHER_MESSAGE)) {
        out.send(0, 7);
      } else if (is(self, Oddity.TIMER)) {
        out.set("wait", 1);
      }
      return new Phase(
          is(self, Oddity.FEWER_STATES) ? 1 : 1 + coin,
          is(self, Oddity.TERM) ? 1 : 0,
          is(self, Oddity.CANDIDATE),
          oddity == Oddity.LEADER ? OptionalLong.of(0) : OptionalLong.empty());
    }

    @Override
    public Phase receive(Node self, Phase state, int port, Integer message, Outbox<Integer> out) {
      return state;
    }
  }

  private static World world(Algorithm<?, ?> algorithm, Topology topology, Selection selection) {
    Conditions conditions =
        Conditions.DEFAULT.with(Starters.ALL).with(Links.LOSSY).withEarlyTimeouts().with(selection);
    return World.initial(
        new Configuration(
            algorithm,
            topology,
            LongStream.range(0, topology.nodes()).toArray(),
            algorithm.spec().hasTerms() ? conditions.with(new Terms(1, 1, 0)) : conditions));
  }

  @ParameterizedTest
  @EnumSource(Oddity.class)
  void oneOddityOfOneNodeIsNoticed(Oddity oddity) {
    Spec spec = Spec.of("odd", Networks.COMPLETE).leadership(Leadership.PER_TERM).build();
    World initial =
        world(
            new Odd(oddity, spec),
            Topologies.complete(2),
            Selection.USUAL.judging(List.of("one-per-term")));
    Tables tables =
        new Tables(initial, new Durations(initial.configuration().conditions().timing()));
    StormSearch search =
        StormSearch.run(tables, Automorphisms.candidates(initial), Limits.none(), () -> false);
    assertThat(search.finding).isNull();
    assertThat(search.rules.symmetry.isTrivial()).isEqualTo(oddity != Oddity.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          complete:3          | MAX | [1]
          complete:3          | ANY | [6, 1]
          complete:7          | ANY | [720, 1]
          ring:5              | ANY | [10, 5, 1]
          ring:2              | ANY | [1]
          graph:2:0-1,0-0,1-1 | ANY | [1]
          """)
  void theGroupsKeepTheNetworkAndThePromise(String network, Winner winner, String sizes) {
    Spec spec = Spec.of("odd", Networks.CONNECTED).winner(winner).build();
    World initial =
        world(new Odd(Oddity.NONE, spec), TopologySpecs.parse(network).get(0), Selection.USUAL);
    assertThat(Automorphisms.candidates(initial).stream().map(group -> group.size).toList())
        .hasToString(sizes);
  }
}
