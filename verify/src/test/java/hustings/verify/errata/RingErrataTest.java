package hustings.verify.errata;

import static hustings.model.Node.SUCCESSOR;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.algorithms.LeLann;
import hustings.model.algorithms.VanLeeuwenTan;
import hustings.model.algorithms.VanLeeuwenTan.Chase;
import hustings.model.algorithms.VanLeeuwenTan.Chasing;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Property;
import hustings.model.network.Snapshot;
import hustings.model.network.Starters;
import hustings.model.network.Violation;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.explore.Explorer;
import hustings.verify.wrong.Altered;
import hustings.verify.wrong.WrongRings;
import java.util.function.BiPredicate;
import org.jgrapht.Graph;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.junit.jupiter.api.Test;

/** What happens when the ring elections are taken exactly as Saraswat writes them. */
class RingErrataTest {
  @Test
  void leLannWithNoAnnouncementLeavesNodesWithoutALeader() {
    var silent =
        new Altered<>(new LeLann()) {
          @Override
          public LeLann.State receive(
              Node self,
              LeLann.State state,
              int port,
              LeLann.Message message,
              Outbox<LeLann.Message> out) {
            return message instanceof LeLann.Elected
                ? state
                : super.receive(self, state, port, message, out);
          }
        };
    assertThat(violation(silent, Starters.of(1), 1, 2).detail()).contains("(id 1) knows no leader");
  }

  @Test
  void changRobertsStepTwoElectsTheSmallestId() {
    var backwards =
        new Altered<>(new ChangRoberts()) {
          @Override
          public ChangRoberts.State receive(
              Node self,
              ChangRoberts.State state,
              int port,
              ChangRoberts.Message message,
              Outbox<ChangRoberts.Message> out) {
            if (!(message instanceof ChangRoberts.Token token) || token.id() == self.id()) {
              return super.receive(self, state, port, message, out);
            } else if (self.id() > token.id()) {
              out.send(SUCCESSOR, token);
            }
            return state;
          }
        };
    assertThat(violation(backwards, Starters.ALL, 1, 2, 3).detail())
        .contains("holds leader 1, but the largest id is 3");
  }

  @Test
  void changRobertsElectsNobodyIfASleepingNodeOnlyDrops() {
    WrongRings dropping = new WrongRings(WrongRings.Mistake.DROPS_WITHOUT_STANDING);
    assertThat(violation(dropping, Starters.of(0), 1, 2).detail())
        .contains("2 nodes are undecided");
  }

  @Test
  void aChaseOfAnOlderPhaseCirclesWhileAnotherMessageIsLate() {
    assertThat(hasCycle(relaying((state, chase) -> chase.phase() < state.phase()))).isTrue();
    assertThat(hasCycle(relaying((state, chase) -> false))).isFalse();
  }

  /** Whether a state of the ring can repeat. It can only unfairly, since the check holds. */
  private static boolean hasCycle(Algorithm<?, ?> algorithm) {
    Graph<Integer, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
    Configuration ring =
        new Configuration(
            algorithm,
            Topologies.ring(5),
            new long[] {1, 2, 5, 3, 4},
            Conditions.DEFAULT.with(Starters.ALL));
    Result result =
        new Explorer()
            .list(
                ring,
                Limits.none().withThreads(1),
                new Explorer.Listener() {
                  @Override
                  public void state(int index, Snapshot snapshot) {
                    graph.addVertex(index);
                  }

                  @Override
                  public void transition(int from, int to) {
                    graph.addEdge(from, to);
                  }
                });
    assertThat(result.verdict()).isEqualTo(Verdict.HOLDS);
    return new CycleDetector<>(graph).detectCycles();
  }

  @Test
  void aLargerChaseOfTheSamePhaseMustBeDroppedToo() {
    Algorithm<?, ?> wrong =
        relaying((state, chase) -> chase.phase() == state.phase() && chase.value() > state.value());
    assertThat(violation(wrong, Starters.ALL, 1, 3, 2, 5, 4, 7, 6, 8).property())
        .isEqualTo(Property.COMPLETION);
  }

  /** The two-way election, passing on some chases that it should drop. */
  private static Algorithm<?, ?> relaying(BiPredicate<Chasing, Chase> relays) {
    return new Altered<>(new VanLeeuwenTan(VanLeeuwenTan.Version.REPAIRED)) {
      @Override
      public VanLeeuwenTan.State receive(
          Node self,
          VanLeeuwenTan.State state,
          int port,
          VanLeeuwenTan.Message message,
          Outbox<VanLeeuwenTan.Message> out) {
        if (state instanceof Chasing now
            && message instanceof Chase chase
            && relays.test(now, chase)) {
          out.send(1 - port, chase);
          return state;
        }
        return super.receive(self, state, port, message, out);
      }
    };
  }

  private static Violation violation(Algorithm<?, ?> algorithm, Starters starters, long... ids) {
    Configuration ring =
        new Configuration(
            algorithm, Topologies.ring(ids.length), ids, Conditions.DEFAULT.with(starters));
    Result result = new Explorer().check(ring, Limits.none().withThreads(1));
    assertThat(result.verdict()).isEqualTo(Verdict.VIOLATED);
    return result.violation();
  }
}
