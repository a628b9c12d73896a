package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Lose;
import hustings.model.network.Property;
import hustings.model.network.Rules;
import hustings.model.network.Snapshot;
import hustings.model.network.Starters;
import hustings.model.network.World;
import hustings.model.topology.Topologies;
import hustings.model.topology.TopologyBuilder;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.networks.TopologySpecs;
import hustings.verify.scope.IdOrders;
import hustings.verify.trace.Trace;
import hustings.verify.wrong.HiddenCounter;
import hustings.verify.wrong.WrongRings;
import hustings.verify.wrong.WrongRings.Mistake;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ExplorerTest {
  private static Configuration ring(Algorithm<?, ?> algorithm, Conditions conditions, long... ids) {
    return new Configuration(algorithm, Topologies.ring(ids.length), ids, conditions);
  }

  private static Configuration changRoberts(String order, int nodes, Conditions conditions) {
    return ring(
        Algorithms.named("chang-roberts"),
        conditions,
        IdOrders.parse(order).orders(nodes, true).get(0));
  }

  private static Result check(Configuration configuration) {
    return new Explorer().check(configuration, Limits.none());
  }

  /** SPIN and TLC give the same figures for the descending FIFO rings. */
  @ParameterizedTest
  @CsvSource({
    "descending, 3, true, 31, 58",
    "descending, 5, true, 489, 1428",
    "ascending, 5, true, 161, 540",
    "descending, 4, false, 272, 800"
  })
  void countsEveryState(String order, int nodes, boolean fifo, long states, long transitions) {
    Conditions conditions = fifo ? Conditions.DEFAULT : Conditions.DEFAULT.unordered();
    Result result =
        new Explorer().check(changRoberts(order, nodes, conditions), Limits.none().unreduced());
    assertThat(result.verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(result.figure("states")).isEqualTo(states);
    assertThat(result.figure("transitions")).isEqualTo(transitions);
  }

  @Test
  @Tag("wide")
  void reductionPaysOnOneWayRings() {
    assertThat(check(changRoberts("descending", 11, Conditions.DEFAULT)).figure("states"))
        .isLessThan(6_331_175 / 100);
  }

  @ParameterizedTest
  @CsvSource({"van-leeuwen-tan, ring:6", "echo, grid:3x2"})
  void reductionPaysWhereNodesHaveSeveralInputs(String name, String topology) {
    long[] ids = {1, 2, 6, 3, 5, 4};
    Configuration configuration =
        new Configuration(
            Algorithms.named(name),
            TopologySpecs.parse(topology).get(0),
            ids,
            Conditions.DEFAULT.with(Starters.of(0, 2, 4)));
    Result full = new Explorer().check(configuration, Limits.none().unreduced());
    assertThat(check(configuration).figure("transitions"))
        .isLessThan(full.figure("transitions") / 2);
  }

  @ParameterizedTest
  @EnumSource(Mistake.class)
  void catchesEachMistake(Mistake mistake) {
    Configuration configuration = ring(new WrongRings(mistake), Conditions.DEFAULT, 1, 2, 3);
    for (Limits limits : List.of(Limits.none(), Limits.none().unreduced())) {
      assertThat(new Explorer().check(configuration, limits).violation().property())
          .isEqualTo(mistake.breaks);
    }
  }

  @Test
  void aNodeNeverHasToStart() {
    WrongRings drops = new WrongRings(Mistake.DROPS_WITHOUT_STANDING);
    assertThat(check(ring(drops, Conditions.DEFAULT.with(Starters.ALL), 1, 2, 3)).verdict())
        .isEqualTo(Verdict.HOLDS);
    assertThat(check(ring(drops, Conditions.DEFAULT, 1, 2, 3)).trace().events())
        .hasSize(2)
        .doesNotContain(new Event.Start(2));
  }

  @Test
  void anEndlessRunIsAPathAndTheShortestLoop() {
    Trace trace =
        check(ring(new WrongRings(Mistake.ANNOUNCES_FOR_EVER), Conditions.DEFAULT, 1, 2, 3))
            .trace();
    assertThat(trace.events().size() - trace.loopStart()).isEqualTo(3);
  }

  @Test
  void aLossBreaksCompletionInTwoSteps() {
    Result result =
        check(changRoberts("ascending", 3, Conditions.DEFAULT.with(Budget.of(Fault.LOSS, 1))));
    assertThat(result.violation().property()).isEqualTo(Property.COMPLETION);
    assertThat(result.trace().events()).hasSize(2).last().isInstanceOf(Lose.class);
  }

  @Test
  void aLimitOnStatesIsNeverAPass() {
    Configuration configuration = changRoberts("descending", 5, Conditions.DEFAULT);
    Limits limits = Limits.none().unreduced();
    assertThat(new Explorer().check(configuration, limits.withMaxStates(489)).verdict())
        .isEqualTo(Verdict.HOLDS);
    Result cut = new Explorer().check(configuration, limits.withMaxStates(488));
    assertThat(cut.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(cut.reason()).contains("--max-states");
  }

  @Test
  void aDeadlineIsNeverAPass() {
    Result late =
        new Explorer()
            .check(
                changRoberts("descending", 3, Conditions.DEFAULT),
                Limits.none().withTimeout(Duration.ofSeconds(-1)));
    assertThat(late.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(late.reason()).contains("--timeout");
  }

  @Test
  void aSearchInWhichNothingStartsIsNeverAPass() {
    Result idle = check(changRoberts("descending", 3, Conditions.DEFAULT.with(Starters.of())));
    assertThat(idle.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(idle.reason()).contains("no node ever started");
  }

  @Test
  void namesALinkThatGrowsWithoutBound() {
    Sender doubles =
        new Sender(
            out -> {
              out.send(Node.SUCCESSOR, 0L);
              out.send(Node.SUCCESSOR, 0L);
            });
    Result result = check(ring(doubles, Conditions.DEFAULT, 7));
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    String link = "the link from node 0 (id 7) to node 0 (id 7)";
    assertThat(result.reason())
        .isEqualTo(link + " grew past 68 messages, and may grow without bound");

    Configuration loop = ring(doubles, Conditions.DEFAULT, 7);
    assertThat(new Explorer().check(loop, Limits.none().withMaxStates(16)).reason())
        .contains("--max-states", link + " had grown to 17 messages");
    assertThat(new Explorer().check(loop, Limits.none().withMaxStates(15)).reason())
        .doesNotContain(link);
  }

  @Test
  void aSearchThatIsCutOffStillShowsALoopAmongTheStatesThatItExpanded() {
    Configuration ring =
        ring(new Sender(out -> out.send(Node.SUCCESSOR, 0L)), Conditions.DEFAULT, 1, 2, 3, 4);
    Limits limits = Limits.none().withThreads(1).unreduced();
    long all = new Explorer().check(ring, limits).figure("states");
    Set<Verdict> verdicts = new HashSet<>();
    for (long most = 1; most < all; most += 5) {
      Result cut = new Explorer().check(ring, limits.withMaxStates(most));
      verdicts.add(cut.verdict());
      if (cut.trace() == null) {
        assertThat(cut.reason()).contains("--max-states");
      }
    }
    assertThat(verdicts).containsExactlyInAnyOrder(Verdict.INCONCLUSIVE, Verdict.VIOLATED);
  }

  @Test
  void noticesAHandlerThatIsNotDeterministic() {
    HiddenCounter hidden = new HiddenCounter();
    Sender counts = new Sender(out -> out.send(Node.SUCCESSOR, (long) hidden.incrementAndGet()));
    assertThat(check(ring(counts, Conditions.DEFAULT, 1, 2)).violation().property())
        .isEqualTo(Property.DETERMINISM);
  }

  @Test
  void aViolationThatDoesNotReplayIsNoAnswer() {
    HiddenCounter hidden = new HiddenCounter();
    Sender differsOnce =
        new Sender(out -> out.send(Node.SUCCESSOR, Math.min(2L, hidden.incrementAndGet())));
    Result result =
        new Explorer().check(ring(differsOnce, Conditions.DEFAULT, 1), Limits.none().unreduced());
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.reason()).contains("does not replay");
  }

  @Test
  @Tag("wide")
  void countsEveryStateOfALargerRing() {
    countsEveryState("descending", 8, true, 50_152, 213_101);
  }

  /** Lone nodes that each may start: the middle levels are too wide for one batch. */
  @Test
  @Tag("wide")
  void countsEveryStateOfALevelThatTakesSeveralBatches() {
    int nodes = 19;
    Configuration apart =
        new Configuration(
            Algorithms.named("manet"),
            new TopologyBuilder(nodes).build("apart"),
            IdOrders.sparse(nodes, 1),
            Conditions.DEFAULT);
    Result result = new Explorer().check(apart, Limits.none().unreduced());
    assertThat(result.figure("states")).isEqualTo(1L << nodes);
    assertThat(result.figure("transitions")).isEqualTo((long) nodes << (nodes - 1));
  }

  @Test
  void listsEveryStateAndTransition() {
    Map<Integer, Snapshot> states = new HashMap<>();
    List<List<Snapshot>> transitions = new ArrayList<>();
    Explorer.Listener listener =
        new Explorer.Listener() {
          @Override
          public void state(int index, Snapshot snapshot) {
            states.put(index, snapshot);
          }

          @Override
          public void transition(int from, int to) {
            transitions.add(List.of(states.get(from), states.get(to)));
          }
        };
    Configuration ring = changRoberts("descending", 4, Conditions.DEFAULT);
    assertThat(new Explorer().list(ring, Limits.none(), listener).verdict())
        .isEqualTo(Verdict.HOLDS);

    Set<Snapshot> reached = new HashSet<>();
    List<List<Snapshot>> expected = new ArrayList<>();
    follow(World.initial(ring), reached, expected);
    assertThat(states.values()).containsExactlyInAnyOrderElementsOf(reached);
    assertThat(transitions).containsExactlyInAnyOrderElementsOf(expected);
  }

  private static void follow(World world, Set<Snapshot> reached, List<List<Snapshot>> transitions) {
    if (reached.add(world.snapshot())) {
      for (Event event : Rules.events(world)) {
        World next = world.copy();
        next.apply(event);
        transitions.add(List.of(world.snapshot(), next.snapshot()));
        follow(next, reached, transitions);
      }
    }
  }

  @Test
  void runningOutOfMemoryIsNeverAPass() {
    Limits full =
        Limits.none()
            .withProgress(
                (unit, done, total) -> {
                  throw new OutOfMemoryError();
                });
    Result result = new Explorer().check(ring(new Sender(out -> {}), Conditions.DEFAULT, 1), full);
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.reason()).isEqualTo(Reason.OUT_OF_MEMORY.words());
  }

  @Test
  void aHandlerThatAlwaysRunsOutOfMemoryIsToBlame() {
    Sender greedy =
        new Sender(
            out -> {
              throw new OutOfMemoryError();
            });
    Result result = check(ring(greedy, Conditions.DEFAULT, 1));
    assertThat(result.violation().property()).isEqualTo(Property.EXCEPTION);
  }

  private record Undecided(OptionalLong leader) implements NodeState {}

  /** Does the same on every input. */
  private record Sender(Consumer<Outbox<Long>> action) implements Algorithm<Undecided, Long> {
    @Override
    public Spec spec() {
      return Spec.of("sender", Networks.ONE_WAY_RING).build();
    }

    @Override
    public Undecided initial(Node self) {
      return new Undecided(OptionalLong.empty());
    }

    @Override
    public Undecided start(Node self, Undecided state, Outbox<Long> out) {
      action.accept(out);
      return state;
    }

    @Override
    public Undecided receive(Node self, Undecided state, int port, Long message, Outbox<Long> out) {
      return start(self, state, out);
    }
  }
}
