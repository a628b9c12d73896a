package hustings.model.network;

import static hustings.model.topology.Topologies.complete;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RenamingTest {
  private static Input.Receive message(int number) {
    return new Input.Receive(0, "m" + number);
  }

  /** The same sends, notices and waits, with the messages numbered in some way. */
  private static Channel filled(long seed, boolean fifo, IntUnaryOperator numbers) {
    Random random = new Random(seed);
    Channel channel = Channel.OPEN;
    for (int stale = random.nextInt(3); stale > 0; stale--) {
      channel = channel.pooled(message(numbers.applyAsInt(random.nextInt(4))));
    }
    for (int step = 0; step < 8; step++) {
      channel =
          switch (random.nextInt(6)) {
            case 0 -> channel.told(new Input.Notice(0, true));
            case 1 -> channel.elapsed(1);
            default -> channel.posted(message(numbers.applyAsInt(random.nextInt(4))), fifo);
          };
    }
    return channel;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRenamedChannelIsWhatTheRenamedMessagesWouldHaveMade(boolean fifo) {
    Map<Input, Input> reversed =
        Map.of(
            message(0),
            message(3),
            message(1),
            message(2),
            message(2),
            message(1),
            message(3),
            message(0));
    for (long seed = 0; seed < 200; seed++) {
      assertThat(
              filled(seed, fifo, number -> number)
                  .renamed(item -> reversed.getOrDefault(item, item), fifo))
          .isEqualTo(filled(seed, fifo, number -> 3 - number));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 5})
  void theRenamedCutsAreTheCutsThatASearchTries(int nodes) {
    List<FaultEvent> cuts =
        Rules.faults(
            new Stage(complete(nodes), Conditions.DEFAULT.with(Budget.of(Fault.CUT, 1))).world);
    assertThat(
            cuts.stream().<FaultEvent>map(cut -> ((Cut) cut).renamed(node -> (node + 1) % nodes)))
        .containsExactlyInAnyOrderElementsOf(cuts)
        .isNotEqualTo(cuts);
  }
}
