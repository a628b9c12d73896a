package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.algorithms.Raft;
import hustings.model.network.Budget;
import hustings.model.network.Channel;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Cut;
import hustings.model.network.Links;
import hustings.model.network.Selection;
import hustings.model.network.Site;
import hustings.model.network.Starters;
import hustings.model.network.Terms;
import hustings.model.network.TimeGrid;
import hustings.model.network.World;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.WorkerPool;
import hustings.verify.program.Program;
import hustings.verify.program.ProgramAlgorithm;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A check stops at the first damage that is fatal. Here each kind is judged by itself. */
class CalmRootsTest {
  private static final Map<String, Boolean> RAFT_SETTLES =
      Map.of(
          "nothing is cut", true,
          "a link is cut one way", true,
          "a link is cut", false,
          "a node is not heard", true,
          "a node cannot hear", false);

  private static Configuration withACut(Algorithm<?, ?> algorithm) {
    Conditions conditions =
        Conditions.DEFAULT
            .with(Starters.ALL)
            .with(Links.LOSSY)
            .withEarlyTimeouts()
            .with(Budget.of(Fault.CUT, 1))
            .with(new Terms(1, 1, 3))
            .with(Selection.USUAL.judging(List.of("settling", "quorum")));
    return new Configuration(
        algorithm,
        Topologies.complete(3),
        new long[] {0, 1, 2},
        conditions.with(conditions.timing().with(new TimeGrid(50, 50, false))));
  }

  private static Map<String, Boolean> settles(Algorithm<?, ?> algorithm) {
    Configuration configuration = withACut(algorithm);
    World initial = World.initial(configuration);
    Tables tables = new Tables(initial, new Durations(configuration.conditions().timing()));
    Limits limits = Limits.none();
    StormSearch storm =
        StormSearch.run(tables, Automorphisms.candidates(initial), limits, () -> false);
    Map<String, Boolean> verdicts = new TreeMap<>();
    try (WorkerPool pool = new WorkerPool(1, 1)) {
      for (Roots roots : CalmRoots.of(storm, new Representatives(storm.rules.symmetry))) {
        BreadthFirstSearch calm = new BreadthFirstSearch(tables, roots, limits, pool, false);
        calm.run(() -> false);
        assertThat(calm.cutOff).isNull();
        SearchedCalm searched = new SearchedCalm(calm, limits);
        UnsettledTerms terms = new UnsettledTerms(searched);
        assertThat(IntStream.range(0, searched.graph.size).filter(state -> state % 5 == 0))
            .as("what is remembered of a state's majority")
            .allMatch(
                state ->
                    terms
                        .backing(state)
                        .equals(SettlingGame.Backing.of(searched.world(searched.graph, state))));
        String damage =
            roots.wayTo().apply(roots.worlds().get(0)).stream()
                .filter(Cut.class::isInstance)
                .map(cut -> describe((Cut) cut))
                .findFirst()
                .orElse("nothing is cut");
        boolean settles = new Liveness(searched, limits).find() == null && terms.find() == null;
        assertThat(verdicts.put(damage, settles)).as("one search for each kind").isNull();
      }
    }
    return verdicts;
  }

  private static String describe(Site site) {
    long heard = site.channels().stream().filter(Channel::carries).count();
    return site.actor().state().term() + " " + site.actor().leads() + " " + heard;
  }

  /** A node that is cut off both ways is not heard, and so has the same calm. */
  private static String describe(Cut cut) {
    if (cut.from().size() + cut.to().size() == 2) {
      return cut.bothWays() ? "a link is cut" : "a link is cut one way";
    }
    return cut.from().size() == 1 ? "a node is not heard" : "a node cannot hear";
  }

  @Test
  void everyKindOfRootIsKeptUpToTheLastTermOfTheStorm() {
    World initial = World.initial(withACut(new Raft()));
    Tables tables =
        new Tables(initial, new Durations(initial.configuration().conditions().timing()));
    StormSearch storm =
        StormSearch.run(tables, Automorphisms.candidates(initial), Limits.none(), () -> false);
    assertThat(storm.firsts.get(0).tuple).isNotEqualTo(storm.firsts.get(1).tuple);
    assertThat(kinds(storm, true))
        .isEqualTo(kinds(storm, false))
        .contains(List.of("1 false 2", "1 false 2", "1 true 2"));
  }

  /** For each root, each node's term, whether it leads and how many it hears, in no order. */
  private static Set<List<String>> kinds(StormSearch storm, boolean upToSymmetry) {
    return CalmRoots.of(storm, upToSymmetry ? new Representatives(storm.rules.symmetry) : null)
        .stream()
        .flatMap(roots -> roots.worlds().stream().map(World::snapshot))
        .map(root -> root.sites().stream().map(CalmRootsTest::describe).sorted().toList())
        .collect(Collectors.toSet());
  }

  @Test
  void raftSettlesUnderSomeCutsOnly() {
    assertThat(settles(new Raft())).isEqualTo(RAFT_SETTLES);
  }

  @Test
  @Tag("long")
  void andSoDoesThePythonExample() {
    Path example = Path.of(System.getProperty("hustings.root"), "examples", "python", "raft.py");
    List<String> command = List.of("python3", "-B", example.toString());
    try (Program program = new Program("raft.py", command, Program.REPLY_TIMEOUT)) {
      assertThat(
              settles(
                  ProgramAlgorithm.of(
                      program,
                      null,
                      null,
                      algorithm ->
                          new Configuration(
                              algorithm,
                              Topologies.complete(3),
                              new long[] {0, 1, 2},
                              Conditions.DEFAULT))))
          .isEqualTo(RAFT_SETTLES);
    }
  }
}
