package hustings.verify.scope;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Knowledge;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.algorithms.Raft;
import hustings.verify.api.Election;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The plain check's four nodes must not fail an election for how it shares out its roles. */
class QuorumPlannerTest {
  private static class AmongMembers extends Raft {
    @Override
    public Spec spec() {
      return super.spec()
          .variant("among-members")
          .knows(Knowledge.SIZE, Knowledge.NEIGHBOURS, Knowledge.MEMBERS)
          .build();
    }
  }

  @Test
  void ballotsThatAreDealtOutInTurnHaveRoomForARetry() {
    Raft paxos =
        new AmongMembers() {
          @Override
          protected State stand(Node self, State state, Outbox<Message> out) {
            long skipped =
                Math.floorMod(self.members().indexOf(self.id()) - state.term() - 1, self.size());
            return super.stand(
                self,
                new State(state.term() + skipped, NOBODY, state.log(), Set.of(), state.leader()),
                out);
          }
        };
    assertThat(Election.of(paxos).assertHolds().scope())
        .endsWith("settling within 4 terms on complete:4 with node 3 down");
  }

  @Test
  void theOnlyNodeThatMayStandIsNotTheOneThatIsDown() {
    Raft oneStands =
        new AmongMembers() {
          @Override
          public boolean stands(Node self) {
            return self.id() == self.members().get(0);
          }

          @Override
          protected void await(Node self, Outbox<Message> out) {
            if (stands(self)) {
              super.await(self, out);
            }
          }
        };
    assertThat(Election.of(oneStands).assertHolds().scope()).endsWith("with node 2 down");
  }
}
