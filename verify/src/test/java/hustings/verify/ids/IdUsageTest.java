package hustings.verify.ids;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.ids.IdUsage.Level;
import hustings.verify.prove.AssignmentProof;
import hustings.verify.prove.IdProof;
import hustings.verify.prove.RingProof;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class IdUsageTest {
  record State(boolean awake, OptionalLong leader) implements NodeState {}

  record Token(long id, boolean elected) {}

  /** Chang and Roberts, but for how it compares two ids. */
  record Peeking(Peek peek) implements Algorithm<State, Token> {
    @Override
    public Spec spec() {
      return Spec.of("peeking", Networks.ONE_WAY_RING).build();
    }

    @Override
    public State initial(Node self) {
      return new State(false, OptionalLong.empty());
    }

    @Override
    public State start(Node self, State state, Outbox<Token> out) {
      out.send(Node.SUCCESSOR, new Token(self.id(), false));
      return new State(true, state.leader());
    }

    @Override
    public State receive(Node self, State state, int port, Token token, Outbox<Token> out) {
      if (state.leader().isPresent()) {
        return state;
      } else if (token.elected() || token.id() == self.id()) {
        out.send(Node.SUCCESSOR, new Token(token.id(), true));
        return new State(true, OptionalLong.of(token.id()));
      } else if (peek.beats(token.id(), self.id())) {
        out.send(Node.SUCCESSOR, token);
        return new State(true, state.leader());
      }
      return state.awake() ? state : start(self, state, out);
    }
  }

  /** Sets a timer, and tests ids for equality. */
  static class Waiting implements Algorithm<State, Token> {
    @Override
    public Spec spec() {
      return Spec.of("waiting", Networks.ANY).build();
    }

    @Override
    public State initial(Node self) {
      return new State(false, OptionalLong.empty());
    }

    @Override
    public State start(Node self, State state, Outbox<Token> out) {
      out.set("wait", 5);
      return state;
    }

    @Override
    public State receive(Node self, State state, int port, Token token, Outbox<Token> out) {
      return new State(token.id() == self.id(), OptionalLong.of(token.id()));
    }
  }

  @ParameterizedTest
  @EnumSource
  void onlyWhatCopiesAndComparesIdsIsProved(Peek peek) {
    Configuration ring =
        new Configuration(
            new Peeking(peek), Topologies.ring(2), new long[] {1, 2}, Conditions.DEFAULT);
    Limits limits = Limits.none().withThreads(1);
    Result rings = new RingProof().check(ring, limits);
    if (peek.words.isEmpty()) {
      assertThat(rings.verdict()).as(rings.reason()).isEqualTo(Verdict.HOLDS);
      return;
    }
    for (Result result : List.of(rings, new AssignmentProof().check(ring, limits))) {
      assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
      assertThat(result.reason())
          .contains(peek.words)
          .containsPattern("but (Peek.java:\\d+|hustings.\\S+.id) ");
    }
    assertThat(IdProof.isOrderEnough(ring.algorithm())).isFalse();
  }

  @Test
  void tellsEqualityFromOrderAndListsTheContractsCalls() {
    IdUsage usage = IdUsage.of(new Waiting());
    assertThat(usage.level()).isEqualTo(Level.EQUALITY);
    assertThat(usage.where()).matches("IdUsageTest.java:\\d+ compares ids");
    assertThat(usage.contractCalls()).containsOnlyKeys("Node.id", "Outbox.set");
    assertThat(IdUsage.of(new Peeking(Peek.PLAIN)).level()).isEqualTo(Level.ORDER);
  }

  @Test
  void aDelayThatIsAnIdLooksInsideIt() {
    IdUsage usage =
        IdUsage.of(
            new Waiting() {
              @Override
              public State start(Node self, State state, Outbox<Token> out) {
                out.set("wait", self.id());
                return state;
              }
            });
    assertThat(usage.level()).isEqualTo(Level.INSPECTED);
    assertThat(usage.where()).endsWith("calls Outbox.set with an id as a number");
  }

  /** The ordered Bell numbers, and what a winner and a unique id leave of them. */
  @Test
  void listsEveryOrderOnce() {
    List<Integer> counts = new ArrayList<>();
    for (int ids = 1; ids <= 5; ids++) {
      List<int[]> types = OrderTypes.of(Collections.nCopies(ids, IdClass.LOSER), 1_000);
      assertThat(types.stream().map(Arrays::toString)).doesNotHaveDuplicates();
      counts.add(types.size());
    }
    assertThat(counts).containsExactly(1, 3, 13, 75, 541);
    assertThat(
            OrderTypes.of(List.of(IdClass.OWN, IdClass.WINNER, IdClass.UPSTREAM, IdClass.OWN), 9))
        .containsExactlyInAnyOrder(new int[] {0, 2, 1, 0}, new int[] {1, 2, 0, 1});
    assertThat(OrderTypes.of(List.of(IdClass.WINNER, IdClass.ANY), 9)).hasSize(2);
  }

  @Test
  void aTermThatIsAnIdLooksInsideIt() {
    record Termed(long term, OptionalLong leader) implements NodeState {}
    Waiting termed =
        new Waiting() {
          @Override
          public State start(Node self, State state, Outbox<Token> out) {
            return new State(state.awake(), new Termed(self.id(), state.leader()).leader());
          }
        };
    assertThat(IdUsage.of(termed).where()).isEqualTo("NodeState.term() may give an id");
  }

  @Test
  void theMembersAreIds() {
    Waiting counting =
        new Waiting() {
          @Override
          public State start(Node self, State state, Outbox<Token> out) {
            return new State(self.members().get(0).intValue() == 1, state.leader());
          }
        };
    assertThat(IdUsage.of(counting).level()).isEqualTo(Level.INSPECTED);
  }
}
