package hustings.verify.elections;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Leadership;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.network.Property;
import hustings.verify.api.Election;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

/** The edge of a quorum's property, on an election that does next to nothing. */
class QuorumPropertiesTest {
  record State(OptionalLong leader) implements NodeState {}

  /** Each node leads as it starts. */
  private record Eager() implements Algorithm<State, String> {
    @Override
    public Spec spec() {
      return Spec.of("eager", Networks.COMPLETE).leadership(Leadership.EXCLUSIVE).build();
    }

    @Override
    public State initial(Node self) {
      return new State(OptionalLong.empty());
    }

    @Override
    public State start(Node self, State state, Outbox<String> out) {
      return new State(OptionalLong.of(self.id()));
    }

    @Override
    public State receive(Node self, State state, int port, String message, Outbox<String> out) {
      return state;
    }
  }

  @Test
  void theFirstNodeCountsAsALeaderToo() {
    assertThat(
            Election.of(new Eager())
                .ids(1, 2)
                .properties("exclusive")
                .check()
                .violation()
                .property())
        .isEqualTo(Property.EXCLUSIVE);
  }
}
