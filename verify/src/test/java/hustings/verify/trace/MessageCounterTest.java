package hustings.verify.trace;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Spec;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Crash;
import hustings.model.network.Duplicate;
import hustings.model.network.Event;
import hustings.model.network.Leave;
import hustings.model.network.LinkDown;
import hustings.model.network.Lose;
import hustings.model.network.MessageCounter;
import hustings.model.network.Outcome;
import hustings.model.network.Recover;
import hustings.model.topology.Topologies;
import hustings.verify.wrong.Altered;
import java.util.List;
import org.junit.jupiter.api.Test;

class MessageCounterTest {
  private static long limitAfter(Conditions conditions, Event... events) {
    var algorithm =
        new Altered<>(new ChangRoberts()) {
          @Override
          public Spec spec() {
            return super.spec()
                .variant("bounded")
                .bound("10s + f", (ring, starts, faults) -> 10 * starts + faults)
                .build();
          }
        };
    MessageCounter counter =
        new MessageCounter(
            new Configuration(algorithm, Topologies.ring(2), new long[] {1, 2}, conditions));
    for (Event event : events) {
      counter.count(new Outcome(event, null, List.of()));
    }
    return counter.limit();
  }

  @Test
  void theBoundIsGivenTheStartsAndTheStructuralFaults() {
    assertThat(
            limitAfter(
                Conditions.DEFAULT,
                new Event.Start(0),
                new Event.Start(1),
                new Lose(0, 0, 0),
                new Crash(0),
                new Recover(0),
                new Leave(1),
                new LinkDown(0)))
        .isEqualTo(24);
  }

  @Test
  void aDuplicateOrAnEarlyTimeoutLiftsTheBound() {
    assertThat(limitAfter(Conditions.DEFAULT, new Duplicate(0, 0, 0, 1), new Event.Start(0)))
        .isEqualTo(Long.MAX_VALUE);
    assertThat(limitAfter(Conditions.DEFAULT.withEarlyTimeouts())).isEqualTo(Long.MAX_VALUE);
  }
}
