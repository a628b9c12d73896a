package hustings.verify.jpf;

import static hustings.model.network.Conditions.DEFAULT;
import static hustings.verify.jpf.Cases.assertBreaks;
import static hustings.verify.jpf.Cases.ring;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Opaque;
import hustings.model.network.Property;
import hustings.verify.Result;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Trace;
import hustings.verify.wrong.WrongRings;
import java.util.List;
import org.junit.jupiter.api.Test;

/** JPF confirms another engine's counterexample only by seeing it happen. */
class GivenScheduleTest {
  private static final Event START = new Event.Start(0);
  private static final Event DELIVER = new Event.Deliver(0, 0, 0);

  /** Sends something new each time, and has a bound of one message. */
  static final class Counter implements Algorithm<ChangRoberts.State, Integer>, Opaque {
    private final boolean forgets;
    private int calls;

    Counter(boolean forgets) {
      this.forgets = forgets;
    }

    @Override
    public Spec spec() {
      return Spec.of("counter", Networks.RING).bound("1", (ring, starters, faults) -> 1).build();
    }

    @Override
    public ChangRoberts.State initial(Node self) {
      return new ChangRoberts().initial(self);
    }

    @Override
    public ChangRoberts.State start(Node self, ChangRoberts.State state, Outbox<Integer> out) {
      out.send(Node.SUCCESSOR, 0);
      return state;
    }

    @Override
    public ChangRoberts.State receive(
        Node self, ChangRoberts.State state, int port, Integer number, Outbox<Integer> out) {
      out.send(Node.SUCCESSOR, forgets ? number + 1 : calls++);
      return state;
    }
  }

  private static Result follow(Trace trace) throws JpfException {
    return Counterexamples.follow(Cases.jpf(true), trace, "a test");
  }

  @Test
  void aLoopMustCloseUnderJpfToo() throws JpfException {
    Configuration endless = ring(new WrongRings(WrongRings.Mistake.ANNOUNCES_FOR_EVER), DEFAULT, 1);
    Trace loop = Replay.run(endless, List.of(START, DELIVER, DELIVER), 2);
    assertBreaks(follow(loop), Property.TERMINATION, "saw the same property break");
    assertThatThrownBy(() -> follow(new Trace(endless, loop.events(), 0, loop.violation())))
        .hasMessageContaining("JPF ran that schedule and saw nothing wrong");
  }

  @Test
  void aHandlerThatIsNotDeterministicShowsItselfThere() throws JpfException {
    Trace fickle = Replay.run(ring(new Counter(false), DEFAULT, 1), List.of(START, DELIVER));
    assertBreaks(follow(fickle), Property.DETERMINISM, "saw the same property break");
  }

  @Test
  void tooManyMessagesAreConfirmedByTheStatesThatTheRunGoesThrough() throws JpfException {
    Trace chatty = Replay.run(ring(new Counter(true), DEFAULT, 1), List.of(START, DELIVER));
    assertBreaks(follow(chatty), Property.BOUND, "messages are counted outside JPF");
  }
}
