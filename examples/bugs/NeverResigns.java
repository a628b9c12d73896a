import hustings.model.Node;
import hustings.model.Nodes;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.algorithms.Raft;
import hustings.model.algorithms.RaftPrevote;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Our model of KAFKA-15489 and of databendlabs/openraft 2080: a leader never asks whether a
 * majority still answers. So it never resigns, and those who hear it refuse all other candidates.
 * The fix asks.
 */
public final class NeverResigns extends RaftPrevote {
  @Override
  public Spec spec() {
    return super.spec().variant("never-resigns").parameter("fixed", 0).build();
  }

  @Override
  protected State watch(Node self, Raft.State leader, Outbox<Raft.Message> out) {
    return self.parameter("fixed") == 1
        ? super.watch(self, leader, out)
        : new State(leader, Set.of());
  }

  @Override
  public List<Requirement<State>> properties() {
    return List.of(Requirement.eventually("resigns", NeverResigns::everyLeaderHearsAMajority));
  }

  private static boolean everyLeaderHearsAMajority(Nodes<State> nodes) {
    return IntStream.range(0, nodes.size())
        .filter(
            node -> nodes.isLive(node) && nodes.state(node).leader().orElse(-1) == nodes.id(node))
        .allMatch(
            leader ->
                2
                        * IntStream.range(0, nodes.size())
                            .filter(node -> node == leader || nodes.reaches(node, leader))
                            .count()
                    > nodes.size());
  }
}
