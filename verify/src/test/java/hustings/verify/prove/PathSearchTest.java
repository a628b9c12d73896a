package hustings.verify.prove;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.generated.Generator;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The search, with all its shortcuts, against a plain listing of every state and set of facts. */
class PathSearchTest {
  private static final Limits LIMITS = Limits.none().withThreads(1);

  private record Point(int state, boolean opened, Set<Integer> seen) {}

  private final Random random = new Random(1);
  private int found;
  private int refuted;

  @Test
  @Tag("wide")
  void onGeneratedElections() {
    for (int seed = 0; seed < 600; seed++) {
      try {
        compare(LocalGraphs.explore(Generator.of().generate(seed), LIMITS));
      } catch (UnclosedProofException e) {
        assertThat(e.getMessage()).contains("generated to throw");
      }
    }
    assertThat(found).isGreaterThan(4_000);
    assertThat(refuted).isGreaterThan(4_000);
  }

  /** Elections have few cycles and few routes to a state, which are what could upset a skeleton. */
  @Test
  @Tag("wide")
  void onTangledGraphs() {
    for (int seed = 0; seed < 300; seed++) {
      compare(LocalGraphs.explore(tangle(seed).on(Topologies.path(2)), LIMITS));
    }
    assertThat(found).isGreaterThan(2_000);
    assertThat(refuted).isGreaterThan(2_000);
  }

  /** Few enough cases to run against every mutant of the search. */
  @Test
  void onAFewTangledGraphs() {
    for (int seed = 300; seed < 330; seed++) {
      compare(LocalGraphs.explore(tangle(seed).on(Topologies.path(2)), LIMITS));
    }
    assertThat(found).isGreaterThan(100);
    assertThat(refuted).isGreaterThan(100);
  }

  private static Sketch tangle(int seed) {
    return new Sketch(
        (self, state, port, message, out) -> {
          SplittableRandom dice =
              new SplittableRandom(Objects.hash(seed, self.id(), state.memory(), message));
          if (message.equals(Sketch.START) || dice.nextInt(4) == 0) {
            out.send(0, "message " + dice.nextInt(4));
          }
          int now = state.memory() instanceof Integer number ? number : 0;
          int next = Math.max(0, now + dice.nextInt(-2, 4));
          return next > 8 || state.leader().isPresent()
              ? Sketch.decided(1)
              : Sketch.undecided(next);
        });
  }

  private void compare(LocalGraphs graphs) {
    int nodes = graphs.configuration().nodes();
    if (IntStream.range(0, nodes).anyMatch(node -> graphs.of(node).isDecided(LocalGraph.INITIAL))) {
      return;
    }
    ProofLimits proofLimits = new ProofLimits(LIMITS, nodes);
    try (ProofWorkers workers = new ProofWorkers(1)) {
      UndecidedPart undecided = new UndecidedPart(graphs, workers, proofLimits);
      Crossings crossings = new Crossings(graphs, Crossings.Detail.EACH_WAY);
      for (int node = 0; node < nodes; node++) {
        compare(new IndexedGraph(graphs, node, undecided, crossings, proofLimits));
      }
    }
  }

  private void compare(IndexedGraph indexed) {
    int[] all =
        Stream.of(indexed.factsByInput(), indexed.factsByEffect())
            .flatMap(Arrays::stream)
            .flatMapToInt(IntStream::of)
            .distinct()
            .toArray();
    for (PathKind kind : PathKind.values()) {
      int[] required =
          IntStream.of(all).filter(fact -> random.nextInt(all.length) < 2).sorted().toArray();
      PathSearch plain = new PathSearch(indexed, kind, required);
      PathSearch bySkeleton = new PathSearch(indexed, kind, required, 0);
      assertThat(plain.undecidedEnd() >= 0)
          .isEqualTo(
              ends(indexed, kind, required, Subgraph.NO_FACT).stream()
                  .anyMatch(state -> !indexed.graph().isDecided(state)));
      for (int avoided : all) {
        boolean exists = !ends(indexed, kind, required, avoided).isEmpty();
        assertThat(plain.avoiding(avoided).isPresent()).isEqualTo(exists);
        assertThat(bySkeleton.avoiding(avoided).isPresent()).isEqualTo(exists);
        found += exists ? 1 : 0;
        refuted += exists ? 0 : 1;
      }
    }
  }

  /** The last states of the paths that have all the required facts and not the avoided one. */
  private static Set<Integer> ends(
      IndexedGraph indexed, PathKind kind, int[] required, int avoided) {
    LocalGraph graph = indexed.graph();
    Point origin = new Point(LocalGraph.INITIAL, !kind.hasOpening(), Set.of());
    Set<Point> reached = new HashSet<>(Set.of(origin));
    Queue<Point> waiting = new ArrayDeque<>(reached);
    Set<Integer> ends = new HashSet<>();
    while (!waiting.isEmpty()) {
      Point point = waiting.remove();
      boolean owes = point.state() == LocalGraph.INITIAL && graph.owesStart();
      if (point.opened() && point.seen().size() == required.length && !owes) {
        ends.add(point.state());
      }
      for (LocalGraph.Edge edge : graph.edges(point.state())) {
        int input = graph.inputNumbers(edge.input())[0];
        int[] facts =
            IntStream.concat(
                    IntStream.of(indexed.factsByInput()[input]),
                    IntStream.of(indexed.factsByEffect()[graph.effects().indexOf(edge.sends())]))
                .toArray();
        if (mayTake(indexed, kind, point, input, edge.to()) && !has(facts, avoided)) {
          Set<Integer> seen = new HashSet<>(point.seen());
          IntStream.of(facts).filter(fact -> has(required, fact)).forEach(seen::add);
          boolean opens = kind == PathKind.STARTS_FIRST || graph.isDecided(edge.to());
          Point next = new Point(edge.to(), point.opened() || opens, seen);
          if (reached.add(next)) {
            waiting.add(next);
          }
        }
      }
    }
    return ends;
  }

  private static boolean mayTake(
      IndexedGraph indexed, PathKind kind, Point at, int input, int target) {
    boolean early = has(indexed.undecidedInputs(), input);
    boolean undecided = early && !indexed.graph().isDecided(target);
    return switch (kind) {
      case ANY -> true;
      case UNDECIDED -> undecided;
      case STARTS_FIRST -> undecided && (at.opened() || input == LocalGraph.START);
      case DECIDES_FIRST -> at.opened() || early;
    };
  }

  private static boolean has(int[] values, int wanted) {
    return IntStream.of(values).anyMatch(value -> value == wanted);
  }
}
