package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Knowledge;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Nodes;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.algorithms.Algorithms;
import hustings.model.algorithms.Raft;
import hustings.model.network.Actor;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Links;
import hustings.model.network.Selection;
import hustings.model.network.Starters;
import hustings.model.network.Terms;
import hustings.model.network.TimeGrid;
import hustings.model.network.Timing;
import hustings.model.network.World;
import hustings.model.topology.Topologies;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Reduction;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.WorkerPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a search that keeps one state for many could get wrong. */
class RepresentativesTest {
  private static final Explorer AT_ONCE = new Explorer(new Thresholds(0, 0, 1));
  private static final Limits SYMMETRY = Limits.none().with(Set.of(Reduction.SYMMETRY));

  private record Choice(int port, OptionalLong leader) implements NodeState {}

  /** The middle of three nodes follows one end. At each beat it may turn to the other. */
  private record Torn(boolean turns, List<Requirement<Choice>> properties)
      implements Algorithm<Choice, String> {
    @Override
    public Spec spec() {
      return Spec.of("torn", Networks.ANY)
          .winner(Winner.ANY)
          .eventual()
          .knows(Knowledge.NEIGHBOURS)
          .build();
    }

    @Override
    public Choice initial(Node self) {
      return new Choice(-1, OptionalLong.empty());
    }

    @Override
    public Choice start(Node self, Choice state, Outbox<String> out) {
      if (self.ports() == 1) {
        out.send(0, "me");
      }
      return state;
    }

    @Override
    public Choice receive(Node self, Choice state, int port, String message, Outbox<String> out) {
      out.setPeriodic("beat", 1);
      return new Choice(port, OptionalLong.of(self.neighbour(port)));
    }

    @Override
    public Choice timeout(Node self, Choice state, String name, Outbox<String> out) {
      return turns
          ? new Choice(1 - state.port, OptionalLong.of(self.neighbour(1 - state.port)))
          : state;
    }
  }

  private static Result check(Torn torn, String property) {
    Result result =
        AT_ONCE.check(
            new Configuration(
                torn,
                Topologies.path(3),
                new long[] {0, 1, 2},
                Conditions.DEFAULT
                    .with(Starters.ALL)
                    .with(Selection.USUAL.judging(List.of(property)))),
            SYMMETRY);
    assertThat(result.notes()).contains(Attempt.SYMMETRIC);
    return result;
  }

  /** Every state of that loop is a renaming of the one before. */
  @Test
  void aLeaderThatChangesIntoItsOwnImageHasChanged() {
    assertThat(check(new Torn(true, List.of()), "settling").violation().detail())
        .contains("keeps changing its mind");
    assertThat(check(new Torn(false, List.of()), "settling").verdict()).isEqualTo(Verdict.HOLDS);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aPropertyThatNamesANodeIsJudgedOnEveryImage(int port) {
    Predicate<Nodes<Choice>> elsewhere = nodes -> nodes.state(1).port != port;
    for (Requirement<Choice> property :
        List.of(Requirement.always("own", elsewhere), Requirement.eventually("own", elsewhere))) {
      assertThat(check(new Torn(false, List.of(property)), "own").trace().events())
          .startsWith(new Event.Start(0), new Event.Start(1), new Event.Start(2));
    }
    assertThat(
            check(new Torn(false, List.of(Requirement.sometimes("own", elsewhere.negate()))), "own")
                .count(Figure.witness("own")))
        .isOne();
  }

  private static Configuration ring(String algorithm, int nodes) {
    return new Configuration(
        Algorithms.named(algorithm),
        Topologies.ring(nodes),
        LongStream.range(0, nodes).toArray(),
        Conditions.DEFAULT);
  }

  @Test
  void aRingIsSearchedUpToRotationWhateverTheThreads() {
    Result plain = AT_ONCE.check(ring("itai-rodeh", 3), Limits.none().unreduced());
    assertThat(AT_ONCE.check(ring("itai-rodeh", 3), SYMMETRY).count(Figure.STATES))
        .isBetween(plain.count(Figure.STATES) / 3, plain.count(Figure.STATES) / 3 + 20);
    assertThat(AT_ONCE.check(ring("itai-rodeh", 3), Limits.none().withThreads(3)).figures())
        .isEqualTo(AT_ONCE.check(ring("itai-rodeh", 3), Limits.none().withThreads(1)).figures());
  }

  @Test
  void aSearchThatItsLimitWouldCutOffIsTriedUnderSymmetry() {
    long states = AT_ONCE.check(ring("itai-rodeh", 3), SYMMETRY).count(Figure.STATES);
    assertThat(
            new Explorer().check(ring("itai-rodeh", 3), SYMMETRY.withMaxStates(states)).verdict())
        .isEqualTo(Verdict.HOLDS);
  }

  @Test
  void whereIdsAreComparedTheSearchGoesOnAsItWas() {
    Configuration ring = ring("van-leeuwen-tan", 4);
    Result tried = new Explorer(new Thresholds(0, 50, 1)).check(ring, Limits.none());
    Result plain = new Explorer().check(ring, Limits.none().without(Reduction.SYMMETRY));
    assertThat(tried.figures()).isEqualTo(plain.figures());
    assertThat(tried.notes()).isEqualTo(plain.notes());
  }

  @ParameterizedTest
  @ValueSource(longs = {100, 150})
  void theCoinsPlayForOneNodeWhileTheOthersAreRenamed(long longest) {
    Conditions conditions =
        Conditions.DEFAULT
            .with(Starters.ALL)
            .with(Links.LOSSY)
            .withEarlyTimeouts()
            .with(new Terms(1, 0, 2))
            .with(Selection.USUAL.set("longest", longest));
    Configuration raft =
        new Configuration(new Raft(), Topologies.complete(3), new long[] {0, 1, 2}, conditions);
    Result result = AT_ONCE.check(raft, Limits.none());
    assertThat(result.verdict()).isEqualTo(longest == 100 ? Verdict.VIOLATED : Verdict.HOLDS);
    assertThat(result.count(Figure.STATES))
        .isLessThan(
            AT_ONCE.check(raft, Limits.none().without(Reduction.SYMMETRY)).count(Figure.STATES));
  }

  @Test
  void theSearchForCyclesReportsItsStatesAndDepth() {
    List<Progress.Search> reports = new ArrayList<>();
    Progress listening =
        new Progress() {
          @Override
          public void report(String unit, long done, long total) {}

          @Override
          public void report(Search search) {
            reports.add(search);
          }
        };
    Result result =
        AT_ONCE.check(ring("itai-rodeh", 3), SYMMETRY.withThreads(1).withProgress(listening));
    Progress.Search last = reports.get(reports.size() - 1);
    assertThat(last.unit()).contains("cycles");
    assertThat(last.states()).isEqualTo(result.count(Figure.STATES));
    assertThat(last.depth()).isPositive();
  }

  /** A message is offered to all that its receiver becomes, though that may be under any name. */
  @Test
  void whatTimeMakesOfANodeIsKnownOfItsImages() {
    Conditions delayed =
        Conditions.DEFAULT
            .with(Starters.ALL)
            .with(Timing.PUNCTUAL.withDelay(1).with(new TimeGrid(1, 1, false)))
            .with(Selection.USUAL.judging(List.of("bound")));
    World initial =
        World.initial(
            new Configuration(
                new Torn(true, List.of()), Topologies.path(3), new long[] {0, 1, 2}, delayed));
    Tables tables = new Tables(initial, new Durations(delayed.timing()));
    Representatives kept =
        new Representatives(new Symmetry(tables, Automorphisms.candidates(initial).get(0)));
    try (WorkerPool pool = new WorkerPool(1)) {
      new BreadthFirstSearch(tables, Roots.of(initial).under(kept), Limits.none(), pool, false)
          .run(() -> false);
    }
    Slot<Actor, ActorCell> middle = tables.actors.get(1);
    assertThat(Arrays.copyOf(middle.cells(), middle.size()))
        .filteredOn(cell -> cell.later != null)
        .isNotEmpty()
        .allMatch(cell -> kept.images.of(cell, 1).later != null);
  }
}
