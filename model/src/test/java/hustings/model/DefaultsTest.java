package hustings.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

/** What an algorithm gets for what it does not say. */
class DefaultsTest {
  private record Idle(OptionalLong leader) implements NodeState {}

  private static final class Minimal implements Algorithm<Idle, String> {
    @Override
    public Spec spec() {
      return Spec.of("minimal", Networks.RING).build();
    }

    @Override
    public Idle initial(Node self) {
      return new Idle(OptionalLong.empty());
    }

    @Override
    public Idle start(Node self, Idle state, Outbox<String> out) {
      return state;
    }

    @Override
    public Idle receive(Node self, Idle state, int port, String message, Outbox<String> out) {
      return state;
    }
  }

  @Test
  void aHandlerThatIsLeftOutChangesNothing() {
    Minimal minimal = new Minimal();
    Idle state = new Idle(OptionalLong.of(7));
    assertThat(
            List.of(
                minimal.linkDown(null, state, 0, null),
                minimal.linkUp(null, state, 0, null),
                minimal.round(null, state, null),
                minimal.timeout(null, state, "alarm", null)))
        .containsOnly(state);
    assertThat(state.candidate()).isFalse();
  }

  @Test
  void theStrictestPromiseIsTheDefault() {
    Spec spec = new Minimal().spec();
    assertThat(spec.winner()).isEqualTo(Winner.MAX);
    assertThat(List.of(spec.eventual(), spec.lateStarts(), spec.rounds())).containsOnly(false);
    assertThat(spec.knowledge()).isEmpty();
    assertThat(spec.survives()).isEmpty();
  }

  @Test
  void aVariantKeepsEveryDeclarationButTheFlaw() {
    Spec original =
        Spec.of("original", Networks.RING)
            .networks(Networks.HIVE)
            .summary("a summary")
            .winner(Winner.MIN)
            .eventual()
            .lateStarts()
            .rounds()
            .knows(Knowledge.SIZE)
            .survives(Fault.LOSS)
            .bound("N", (network, starters, faults) -> network.nodes())
            .flaw("a flaw")
            .build();
    assertThat(original.networks()).isEqualTo(Networks.HIVE);
    assertThat(original.variant("other").build().flaw()).isEmpty();
    assertThat(original.variant("original").flaw("a flaw").build()).isEqualTo(original);
  }
}
