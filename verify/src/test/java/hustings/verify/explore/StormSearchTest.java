package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Leadership;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.algorithms.Bully;
import hustings.model.algorithms.Raft;
import hustings.model.network.Actor;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Links;
import hustings.model.network.Selection;
import hustings.model.network.Site;
import hustings.model.network.Snapshot;
import hustings.model.network.Starters;
import hustings.model.network.Stored;
import hustings.model.network.Terms;
import hustings.model.network.World;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.Verdict;
import hustings.verify.WorkerPool;
import hustings.verify.generated.Generator;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeping only the maximal sets of messages must lose no tuple of node states, and add none. */
class StormSearchTest {
  private static final Budget RESTART = Budget.of(Fault.CRASH, 1).with(Fault.RECOVERY, 1);

  /** Its moves are drawn from its seed, so it sends, forgets and leads for no good reason. */
  private record Arbitrary(int seed) implements Algorithm<Arbitrary.State, Integer> {
    record State(long term, int value, OptionalLong leader) implements NodeState {}

    @Override
    public Spec spec() {
      return Spec.of("arbitrary", Networks.COMPLETE).leadership(Leadership.PER_TERM).build();
    }

    @Override
    public State initial(Node self) {
      return new State(0, 0, OptionalLong.empty());
    }

    @Override
    public State restart(Node self, State state) {
      return new State(state.term, state.value & seed, OptionalLong.empty());
    }

    @Override
    public State start(Node self, State state, Outbox<Integer> out) {
      out.set("wait", 1);
      return state;
    }

    @Override
    public State timeout(Node self, State state, String name, Outbox<Integer> out) {
      return move(self, state, -1, out);
    }

    @Override
    public State receive(Node self, State state, int port, Integer message, Outbox<Integer> out) {
      return move(self, state, 2 * port + message, out);
    }

    private State move(Node self, State state, int input, Outbox<Integer> out) {
      SplittableRandom random =
          new SplittableRandom(Objects.hash(seed, self.id(), state.term, state.value, input));
      if (random.nextBoolean()) {
        out.send(random.nextInt(self.ports()), random.nextInt(2));
      }
      if (input < 0 && random.nextInt(4) > 0) {
        out.set("wait", 1);
      }
      if (random.nextInt(3) == 0) {
        return state;
      }
      int value = random.nextInt(3);
      return new State(
          state.term + random.nextInt(4) / 3,
          random.nextInt(8) == 0 ? out.choose(2) : value,
          value == 2 && random.nextInt(3) == 0 ? OptionalLong.of(self.id()) : OptionalLong.empty());
    }
  }

  private static Configuration storm(
      Algorithm<?, ?> algorithm, int nodes, int terms, Budget budget) {
    Conditions conditions =
        Conditions.DEFAULT
            .with(Starters.ALL)
            .with(Links.LOSSY)
            .withEarlyTimeouts()
            .with(budget)
            .with(new Terms(terms, 0, 0))
            .with(Selection.USUAL.judging(List.of("one-per-term")));
    return new Configuration(
        algorithm, Topologies.complete(nodes), LongStream.range(0, nodes).toArray(), conditions);
  }

  private static Tables tables(Configuration configuration) {
    return new Tables(
        World.initial(configuration), new Durations(configuration.conditions().timing()));
  }

  private static StormSearch reduced(Configuration configuration) {
    StormSearch search =
        StormSearch.run(
            tables(configuration),
            Automorphisms.candidates(World.initial(configuration)),
            Limits.none(),
            () -> false);
    assertThat(search.cutOff).isNull();
    return search;
  }

  /** Says whether both searches find two leaders. */
  private static boolean assertAgree(Configuration configuration) {
    StormSearch reduced = reduced(configuration);
    Set<List<Actor>> tuples = new HashSet<>();
    try (WorkerPool pool = new WorkerPool(1, 1)) {
      BreadthFirstSearch plain =
          new BreadthFirstSearch(
              tables(configuration),
              Roots.of(World.initial(configuration)),
              Limits.none().unreduced(),
              pool,
              false);
      plain.run(() -> false);
      assertThat(plain.cutOff).isNull();
      assertThat(reduced.finding == null)
          .as("%s", configuration.algorithm())
          .isEqualTo(plain.finding == null);
      if (plain.finding != null) {
        return true;
      }
      new StateGraph(plain)
          .list(
              new Explorer.Listener() {
                @Override
                public void state(int index, Snapshot snapshot) {
                  tuples.add(snapshot.sites().stream().map(Site::actor).toList());
                }

                @Override
                public void transition(int from, int to) {}
              });
    }
    assertThat(reduced.tuples().equals(tuples)).as("%s", configuration.algorithm()).isTrue();
    return false;
  }

  @Test
  void agreesWithThePlainSearchOnGeneratedAlgorithms() {
    long violated =
        IntStream.range(0, 60)
            .filter(
                seed ->
                    assertAgree(
                        storm(
                            new Arbitrary(seed),
                            seed % 3 == 0 ? 3 : 2,
                            1,
                            seed % 3 == 1 ? RESTART : Budget.NONE)))
            .count();
    assertThat(violated).isBetween(3L, 50L);
  }

  /** They have optional starts, no timers and no quorum, so quiet states are judged. */
  @Test
  void givesThePlainVerdictOnOtherElections() {
    Set<Verdict> seen = new HashSet<>();
    Limits limits = Limits.none().withThreads(1).withMaxStates(2000);
    for (int seed = 0; seed < 60; seed++) {
      Configuration given = Generator.of().withMaxNodes(3).generate(seed);
      Conditions conditions = given.conditions().with(Links.LOSSY).withEarlyTimeouts();
      Configuration lossy =
          given.with(
              seed % 2 == 0
                  ? conditions.with(Selection.USUAL.judging(List.of("agreement", "validity")))
                  : conditions);
      Verdict plain = new Explorer().check(lossy, limits.unreduced()).verdict();
      if (plain != Verdict.INCONCLUSIVE) {
        assertThat(new Explorer().check(lossy, limits).verdict()).as("%s", seed).isEqualTo(plain);
        seen.add(plain);
      }
    }
    assertThat(seen).containsExactlyInAnyOrder(Verdict.HOLDS, Verdict.VIOLATED);
  }

  @Test
  void appliesOnlyWhereMessagesAreASet() {
    Configuration raft = storm(new Raft(), 3, 1, RESTART);
    Conditions lossy = raft.conditions();
    Conditions plain = Conditions.DEFAULT.with(Links.LOSSY).withEarlyTimeouts();
    Configuration bully = storm(new Raft(), 3, 1, Budget.NONE).with(plain).with(new Bully());
    assertThat(List.of(raft, bully)).allMatch(StormSearch::appliesTo);
    assertThat(
            List.of(
                raft.with(lossy.with(Links.FIFO)),
                raft.with(lossy.with(Budget.of(Fault.CHANGE, 1))),
                bully.with(plain.with(RESTART))))
        .noneMatch(StormSearch::appliesTo);
  }

  @Test
  void aHandlerThatThrowsIsFound() {
    Raft fragile =
        new Raft() {
          @Override
          protected Raft.State enter(Node self, Raft.State state, long term, Outbox<Message> out) {
            throw new IllegalStateException("a later term");
          }
        };
    assertThat(reduced(storm(fragile, 3, 1, Budget.NONE)).finding).isNotNull();
  }

  /** One cut leaves two nodes that reach each other. */
  @Test
  void aPropertyThatReadsTheLinksSeesEveryPairOfCuts() {
    Raft watched =
        new Raft() {
          @Override
          public List<Requirement<Raft.State>> properties() {
            return List.of(
                Requirement.always(
                    "linked",
                    nodes ->
                        IntStream.range(0, 9)
                            .anyMatch(
                                pair ->
                                    pair / 3 != pair % 3 && nodes.reaches(pair / 3, pair % 3))));
          }
        };
    for (int cuts = 1; cuts <= 2; cuts++) {
      Configuration storm = storm(watched, 3, 0, Budget.of(Fault.CUT, cuts));
      Selection linked = Selection.USUAL.judging(List.of("linked"));
      assertThat(reduced(storm.with(storm.conditions().with(linked))).finding == null)
          .isEqualTo(cuts == 1);
    }
  }

  @Test
  void agreesWithThePlainSearchWhenTwoNodesAreDownAtOnce() {
    Budget twice = Budget.of(Fault.CRASH, 2).with(Fault.RECOVERY, 1);
    assertThat(assertAgree(storm(new Raft(), 2, 1, twice))).isFalse();
  }

  @Test
  void agreesWithThePlainSearchOnRaft() {
    assertThat(assertAgree(storm(new Raft(), 3, 1, RESTART))).isFalse();
  }

  @Test
  @Tag("long")
  void agreesWithThePlainSearchOnRaftInTwoTerms() {
    assertThat(assertAgree(storm(new Raft(), 3, 2, RESTART))).isFalse();
  }

  @Test
  @Tag("long")
  void reachesTheTuplesThatSpinDoes(@TempDir Path folder) throws IOException, InterruptedException {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(bin -> Files.isExecutable(Path.of(bin, "spin"))),
        "SPIN is not installed");
    Files.copy(
        Path.of(System.getProperty("hustings.root"), "bench", "models", "raft.pml"),
        folder.resolve("raft.pml"));
    Process spin =
        new ProcessBuilder(
                "sh", "-c", "spin -a raft.pml && gcc -O1 -DSAFETY -DNOREDUCE -o pan pan.c && ./pan")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    List<String> lines = spin.inputReader().lines().toList();
    assertThat(spin.waitFor()).isZero();
    assertThat(lines)
        .anyMatch(line -> line.endsWith("errors: 0"))
        .noneMatch(line -> line.contains("too small") || line.contains("not completed"));
    Set<String> ours =
        reduced(storm(new Raft(), 3, 2, RESTART)).tuples().stream()
            .filter(tuple -> tuple.stream().noneMatch(Actor::canStart))
            .map(
                tuple ->
                    tuple.stream()
                        .map(StormSearchTest::asInSpin)
                        .collect(Collectors.joining(" ", "tuple ", "")))
            .collect(Collectors.toSet());
    assertThat(new TreeSet<>(ours))
        .isEqualTo(
            lines.stream()
                .filter(line -> line.startsWith("tuple "))
                .collect(Collectors.toCollection(TreeSet::new)));
  }

  private static String asInSpin(Actor actor) {
    Raft.State state =
        (Raft.State) (actor.state() instanceof Stored stored ? stored.state() : actor.state());
    return (actor.isLive() ? 1 : 0)
        + " "
        + state.term()
        + " "
        + (state.votedFor() < 0 ? 3 : state.votedFor())
        + " "
        + state.votes().stream().mapToInt(id -> 1 << id).sum()
        + " "
        + state.leader().orElse(3);
  }
}
