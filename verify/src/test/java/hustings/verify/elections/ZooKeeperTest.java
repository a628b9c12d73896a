package hustings.verify.elections;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Node;
import hustings.model.Nodes;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.algorithms.ZooKeeper;
import hustings.model.network.Property;
import hustings.verify.api.Election;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ZooKeeperTest {
  private static class Watched extends ZooKeeper {
    @Override
    public List<Requirement<State>> properties() {
      return List.of(
          Requirement.always("fresh-log", Watched::leadersAreFresh),
          Requirement.sometimes("two-winners", nodes -> winners(nodes).size() > 1));
    }

    private static List<State> winners(Nodes<State> nodes) {
      return nodes.states().stream()
          .filter(state -> state.role() == Role.ELECTED || state.role() == Role.LEADING)
          .toList();
    }

    private static boolean leadersAreFresh(Nodes<State> nodes) {
      return winners(nodes).stream().allMatch(winner -> 2 * fresher(nodes, winner) < nodes.size());
    }

    private static long fresher(Nodes<State> nodes, State than) {
      return nodes.states().stream()
          .filter(state -> state.own().zxid() > than.own().zxid())
          .count();
    }
  }

  private static final class ByIdAlone extends Watched {
    @Override
    protected boolean beats(Node self, Vote one, Vote other) {
      return one.id() > other.id();
    }
  }

  private static final class Forgetful extends ZooKeeper {
    @Override
    public State restart(Node self, State state) {
      return initial(self);
    }
  }

  private static Election oneRound(ZooKeeper algorithm) {
    return Election.of(algorithm).ids(1, 2, 3).option("terms", 1);
  }

  @Test
  void twoCanWinARoundButOnlyOneLeads() {
    oneRound(new Watched()).properties("one-per-term", "two-winners").assertHolds();
  }

  @Test
  void theAcceptedEpochMustBeOnDisk() {
    oneRound(new Forgetful()).properties("one-per-term").assertViolates(Property.ONE_PER_TERM);
  }

  @Test
  void aWinnersLogIsAsFreshAsAMajoritys() {
    oneRound(new Watched()).crashes(0).set("logs", 2).properties("fresh-log").assertHolds();
    oneRound(new ByIdAlone())
        .crashes(0)
        .set("logs", 2)
        .properties("fresh-log")
        .assertViolates("fresh-log");
  }

  @Test
  void threeOfFourSettleThoughOneMissesAVote() {
    Election.of(new ZooKeeper())
        .ids(1, 2, 3, 4)
        .option("crashed", 0)
        .crashes(0)
        .option("terms", 1)
        .assertHolds();
  }

  /** Three nodes alone do not show it. */
  @Test
  void thePlainCheckFindsTheLivelockOfAWinnerThatAnswersNobody() {
    ZooKeeper silent =
        new ZooKeeper() {
          @Override
          public State receive(
              Node self, State state, int port, Message message, Outbox<Message> out) {
            return message instanceof Notification && !state.looking()
                ? state
                : super.receive(self, state, port, message, out);
          }
        };
    assertThat(
            Election.of(silent).assertViolates(Property.SETTLING).trace().configuration().nodes())
        .isEqualTo(4);
  }

  @Test
  void twoNodesSettle() {
    Election.of(new ZooKeeper()).ids(1, 2).assertHolds();
  }

  @Test
  @Tag("long")
  void thePlainCheckHolds() {
    Election.of(new ZooKeeper()).assertHolds();
  }
}
