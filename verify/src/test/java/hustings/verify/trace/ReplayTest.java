package hustings.verify.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.algorithms.Algorithms;
import hustings.model.algorithms.ChangRoberts.Message;
import hustings.model.algorithms.ChangRoberts.State;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Event.Deliver;
import hustings.model.network.Event.Start;
import hustings.model.network.Property;
import hustings.model.topology.Topologies;
import hustings.verify.wrong.Altered;
import hustings.verify.wrong.HiddenCounter;
import hustings.verify.wrong.WrongRings;
import hustings.verify.wrong.WrongRings.Mistake;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplayTest {
  private static Configuration alone(Algorithm<?, ?> algorithm) {
    return new Configuration(algorithm, Topologies.ring(1), new long[] {5}, Conditions.DEFAULT);
  }

  private static List<Event> startAndDeliver(int deliveries) {
    List<Event> events = new ArrayList<>(List.of(new Start(0)));
    events.addAll(Collections.nCopies(deliveries, new Deliver(0, 0, 0)));
    return events;
  }

  @Test
  void aLoopCountsOnlyIfItReallyCloses() {
    Configuration endless = alone(new WrongRings(Mistake.ANNOUNCES_FOR_EVER));
    Trace closed = Replay.run(endless, startAndDeliver(2), 2);
    assertThat(closed.violation().detail())
        .startsWith("steps 3 to 3 end in the state they began in");
    assertThat(closed.violation().nodes()).containsExactly(0);
    assertThat(Story.tell(closed)).contains("-- the loop begins --\n  3. ");
    assertThat(Replay.run(endless, startAndDeliver(2), 1).loops()).isFalse();
    assertThat(Replay.run(endless, startAndDeliver(2), 3).loops()).isFalse();
  }

  @Test
  void oneMessagePastTheBoundBreaksIt() {
    Configuration endless = alone(new WrongRings(Mistake.ANNOUNCES_FOR_EVER));
    assertThat(Replay.run(endless, startAndDeliver(1)).violation()).isNull();
    assertThat(Replay.run(endless, startAndDeliver(2)).violation().property())
        .isEqualTo(Property.BOUND);
  }

  @Test
  void aTraceIsCutAtItsFirstViolation() {
    Trace trace = Replay.run(alone(new WrongRings(Mistake.ANNOUNCES_ANOTHER)), startAndDeliver(5));
    assertThat(trace.events()).hasSize(2);
    assertThat(trace.violation().property()).isEqualTo(Property.VALIDITY);
  }

  @Test
  void aStepThatCannotHappenIsRefused() {
    assertThatThrownBy(() -> Replay.run(alone(Algorithms.named("lelann")), startAndDeliver(3)))
        .hasMessageStartingWith("step 4 of the trace cannot happen");
  }

  /** Says the same a few times running, and then something else. */
  private static Configuration fickleAt(int call) {
    HiddenCounter calls = new HiddenCounter();
    return alone(
        new Altered<>(new WrongRings(Mistake.ANNOUNCES_FOR_EVER)) {
          @Override
          public State receive(
              Node self, State state, int port, Message message, Outbox<Message> out) {
            return calls.incrementAndGet() == call
                ? state
                : super.receive(self, state, port, message, out);
          }
        });
  }

  @Test
  void handlersAreRetriedAtEveryStepOfAShortTraceAndTheLastOfALongOne() {
    Trace early = Replay.run(fickleAt(20), startAndDeliver(199));
    assertThat(early.violation().property()).isEqualTo(Property.DETERMINISM);
    assertThat(early.events()).hasSize(2);
    Trace last = Replay.run(fickleAt(220), startAndDeliver(200));
    assertThat(last.violation().property()).isEqualTo(Property.DETERMINISM);
    assertThat(last.events()).hasSize(201);
  }

  @Test
  void aLoopNamesItsNodes() {
    Configuration pair =
        new Configuration(
            new WrongRings(Mistake.ANNOUNCES_FOR_EVER),
            Topologies.ring(2),
            new long[] {1, 2},
            Conditions.DEFAULT);
    List<Event> events = new ArrayList<>(List.of(new Start(1)));
    for (int lap = 0; lap < 3; lap++) {
      events.addAll(List.of(new Deliver(0, 0, 0), new Deliver(1, 0, 0)));
    }
    assertThat(Replay.run(pair, events, 5).violation().nodes()).containsExactly(0, 1);
  }
}
