package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Knowledge;
import hustings.model.Leadership;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.algorithms.Raft;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Crash;
import hustings.model.network.Links;
import hustings.model.network.Selection;
import hustings.model.network.Starters;
import hustings.model.network.Terms;
import hustings.model.network.World;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Reduction;
import hustings.verify.Result;
import hustings.verify.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Symmetry must lose no state and no violation, however little the handlers tell nodes apart. */
class SymmetryTest {
  private static final Budget RESTART = Budget.of(Fault.CRASH, 1).with(Fault.RECOVERY, 1);

  /**
   * Its moves are drawn from its seed, and from whether ids are equal. A partial one now and then
   * looks at which is larger.
   */
  private record Drawn(int seed, boolean partial) implements Algorithm<Drawn.Memory, Long> {
    record Memory(long term, long friend, OptionalLong leader) implements NodeState {}

    @Override
    public Spec spec() {
      return Spec.of("drawn", Networks.CONNECTED)
          .leadership(Leadership.PER_TERM)
          .knows(Knowledge.NEIGHBOURS)
          .build();
    }

    @Override
    public Memory initial(Node self) {
      return new Memory(0, self.id(), OptionalLong.empty());
    }

    @Override
    public Memory restart(Node self, Memory state) {
      boolean keeps = (partial && seed % 4 == 1) ? self.id() > 0 : seed % 2 == 0;
      return new Memory(state.term, keeps ? state.friend : self.id(), OptionalLong.empty());
    }

    @Override
    public Memory start(Node self, Memory state, Outbox<Long> out) {
      out.set("wait", 1);
      return state;
    }

    @Override
    public Memory timeout(Node self, Memory state, String name, Outbox<Long> out) {
      if (state.friend == self.id() || seed % 3 == 0) {
        out.sendAll(state.friend);
      }
      return state;
    }

    @Override
    public Memory receive(Node self, Memory state, int port, Long named, Outbox<Long> out) {
      long sender = self.neighbour(port);
      SplittableRandom random =
          new SplittableRandom(
              Objects.hash(
                  seed,
                  state.term,
                  state.leader.isPresent(),
                  state.friend == self.id(),
                  state.friend == sender,
                  named == sender,
                  named == self.id()));
      if (random.nextInt(3) == 0 || (partial && random.nextInt(6) == 0 && sender > self.id())) {
        return state;
      } else if (random.nextInt(3) == 0) {
        out.send(port, random.nextBoolean() ? self.id() : sender);
      }
      long friend = random.nextInt(8) == 0 && out.choose(2) == 0 ? sender : named;
      int opinion = random.nextInt(10);
      return new Memory(
          state.term + random.nextInt(4) / 3,
          friend,
          opinion > 1 ? OptionalLong.empty() : OptionalLong.of(opinion == 0 ? self.id() : friend));
    }
  }

  private static Configuration on(
      Algorithm<?, ?> algorithm, Topology topology, Budget budget, String... properties) {
    Conditions conditions =
        Conditions.DEFAULT
            .with(Starters.ALL)
            .with(Links.LOSSY)
            .withEarlyTimeouts()
            .with(budget)
            .with(new Terms(1, 1, 2))
            .with(Selection.USUAL.judging(List.of(properties)));
    return new Configuration(
        algorithm, topology, LongStream.range(0, topology.nodes()).toArray(), conditions);
  }

  private static StormSearch storm(Configuration configuration, List<Automorphisms> groups) {
    Tables tables =
        new Tables(
            World.initial(configuration), new Durations(configuration.conditions().timing()));
    return StormSearch.run(tables, groups, Limits.none().withMaxStates(30_000), () -> false);
  }

  private static Set<String> tuples(StormSearch search) {
    return Set.copyOf(search.tuples().stream().map(Object::toString).toList());
  }

  @Test
  void theStormIsTheSameOnGeneratedAlgorithms() {
    assertSameStorms(40);
  }

  @Test
  @Tag("long")
  void andOnManyMore() {
    assertSameStorms(1500);
  }

  private static void assertSameStorms(int seeds) {
    List<Topology> networks =
        List.of(
            Topologies.complete(2), Topologies.path(3), Topologies.complete(3), Topologies.ring(4));
    List<String> outcomes = new ArrayList<>();
    for (int seed = 0; seed < seeds; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      Topology network = networks.get(random.nextInt(seeds > 100 ? 4 : 3));
      Drawn drawn = new Drawn(seed, random.nextBoolean());
      Configuration configuration =
          on(drawn, network, random.nextBoolean() ? RESTART : Budget.NONE, "one-per-term");
      StormSearch plain = storm(configuration, List.of(Automorphisms.none(network)));
      if (plain.cutOff != null) {
        continue;
      }
      StormSearch reduced =
          storm(configuration, Automorphisms.candidates(World.initial(configuration)));
      boolean trivial = reduced.rules.symmetry.isTrivial();
      assertThat(trivial && !drawn.partial).as("%s treats nodes alike", drawn).isFalse();
      assertThat(reduced.finding == null).as("%s", drawn).isEqualTo(plain.finding == null);
      if (plain.finding == null) {
        assertThat(tuples(reduced).equals(tuples(plain))).as("%s", drawn).isTrue();
      } else {
        // Only a counterexample that replays is reported.
        assertThat(new Explorer().check(configuration, Limits.none()).verdict())
            .as("%s", drawn)
            .isEqualTo(Verdict.VIOLATED);
      }
      outcomes.add(trivial ? "partial" : plain.finding == null ? "safe" : "violated");
    }
    assertThat(outcomes).contains("partial", "safe", "violated").hasSizeGreaterThan(seeds / 2);
  }

  @Test
  void raftNeedsASixthOfTheStatesAtMost() {
    Configuration raft = on(new Raft(), Topologies.complete(4), Budget.NONE, "one-per-term");
    Result reduced = new Explorer().check(raft, Limits.none());
    Result plain = new Explorer().check(raft, Limits.none().without(Reduction.SYMMETRY));
    assertThat(List.of(reduced.verdict(), plain.verdict())).containsOnly(Verdict.HOLDS);
    assertThat(6 * reduced.count(Figure.STATES)).isLessThan(plain.count(Figure.STATES));
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1, 2})
  void aPropertyOfOneNodeIsJudgedOnEveryImage(long id) {
    Raft watched =
        new Raft() {
          @Override
          public List<Requirement<State>> properties() {
            return List.of(
                Requirement.always(
                    "never-first",
                    nodes ->
                        nodes.states().stream().filter(state -> state.term() > 0).count() != 1
                            || nodes.state((int) id).term() == 0));
          }
        };
    Result result =
        new Explorer()
            .check(on(watched, Topologies.complete(3), Budget.NONE, "never-first"), Limits.none());
    assertThat(result.verdict()).isEqualTo(Verdict.VIOLATED);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void andInTheCalmOfEveryKindOfDamage(int watched) {
    Raft raft =
        new Raft() {
          @Override
          public List<Requirement<State>> properties() {
            return List.of(
                Requirement.always(
                    "needed",
                    nodes ->
                        nodes.isLive(watched)
                            || nodes.states().stream().allMatch(state -> state.term() < 2)));
          }
        };
    Configuration configuration =
        on(raft, Topologies.complete(3), Budget.of(Fault.CRASH, 1), "needed", "settling");
    assertThat(new Explorer().check(configuration, Limits.none()).violation().property().label())
        .isEqualTo("needed");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aStormWitnessesOnlyWhatItReaches(int term) {
    Raft raft =
        new Raft() {
          @Override
          public List<Requirement<State>> properties() {
            return List.of(
                Requirement.sometimes("reached", nodes -> nodes.state(2).term() == term));
          }
        };
    Result result =
        new Explorer()
            .check(on(raft, Topologies.complete(3), Budget.NONE, "reached"), Limits.none());
    assertThat(result.count(Figure.witness("reached"))).isEqualTo(term == 1 ? 1 : 0);
  }

  /** The storm reaches no second term, so only the calm shows that the nodes differ. */
  @ParameterizedTest
  @ValueSource(longs = {0, 1, 2})
  void aCalmThatFailsOnlyWithoutOneNodeIsSearched(long needed) {
    Raft dependent =
        new Raft() {
          @Override
          protected boolean mayVote(Node self, State state, long candidate, int log) {
            return super.mayVote(self, state, candidate, log)
                && (state.term() < 2 || self.id() == needed || candidate == needed);
          }
        };
    Configuration configuration =
        on(dependent, Topologies.complete(3), Budget.of(Fault.CRASH, 1), "settling", "quorum");
    Result result = new Explorer().check(configuration, Limits.none());
    assertThat(result.verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(Objects.requireNonNull(result.trace()).events()).contains(new Crash((int) needed));
  }
}
