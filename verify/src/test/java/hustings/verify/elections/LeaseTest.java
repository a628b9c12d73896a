package hustings.verify.elections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.algorithms.Lease;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Cut;
import hustings.model.network.Event;
import hustings.model.network.Property;
import hustings.model.network.Timing;
import hustings.verify.api.Election;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LeaseTest {
  /** Takes the lock a little before its holder would resign. */
  private static final class Stolen extends Lease {
    @Override
    protected long expiry(Node self, Lock lock) {
      return deadline(self) - 1;
    }
  }

  /** Never takes a lock that was once held. */
  private static final class Patient extends Lease {
    @Override
    public State timeout(Node self, State state, String name, Outbox<Message> out) {
      return name.equals("expiry") ? state : super.timeout(self, state, name, out);
    }
  }

  /** Short times keep the states few. */
  private static Election brief(Lease lease) {
    return Election.of(lease)
        .ids(1, 2, 3)
        .delay(0)
        .drift(0)
        .set("duration", 5)
        .set("deadline", 4)
        .set("retry", 2);
  }

  private static Election cut() {
    return brief(new Lease()).upTo(1, Fault.CUT);
  }

  @Test
  void survivesEachOfItsFaults() {
    cut().assertHolds();
    brief(new Lease()).losses(2).assertHolds();
    brief(new Lease()).crashes(1).recoveries(1).assertHolds();
  }

  @Test
  void theDeadlineMustNotPassTheDuration() {
    cut().set("deadline", 6).assertViolates(Property.EXCLUSIVE);
  }

  @Test
  void delayOrDriftEatsTheMargin() {
    cut().set("duration", 6).set("deadline", 5).assertHolds();
    cut().set("duration", 6).set("deadline", 5).delay(1).assertViolates(Property.EXCLUSIVE);
    // The exact grid of this drift has far more states than are allowed here.
    cut().drift(29).maxStates(200_000).assertViolates(Property.EXCLUSIVE);
  }

  /** With the default times and a delay of 1: 1 + 10 * 1.16 = 15 * 0.84. */
  @Test
  void aDriftOfSixteenPercentIsJustEnough() {
    assertThat(worstCase(16).violation().property()).isEqualTo(Property.EXCLUSIVE);
    assertThatThrownBy(() -> worstCase(15)).isInstanceOf(InvalidInputException.class);
  }

  /** Node 2 reads node 1's write at once. Node 1 hears of it late, and is then cut off. */
  private static Trace worstCase(int drift) {
    List<Event> events = new ArrayList<>();
    for (int node = 0; node < 3; node++) {
      events.add(new Event.Start(node));
    }
    List<Event> poll =
        List.of(
            new Event.Timeout(2, "retry"), new Event.Deliver(0, 1, 0), new Event.Deliver(2, 0, 0));
    events.addAll(List.of(new Event.Deliver(0, 0, 0), new Event.Deliver(1, 0, 0)));
    events.addAll(poll.subList(1, 3));
    events.addAll(
        List.of(new Event.Elapse(200), new Event.Timeout(1, "retry"), new Event.Deliver(0, 0, 0)));
    events.addAll(poll);
    events.addAll(
        List.of(
            new Event.Elapse(100),
            new Event.Deliver(1, 0, 0),
            new Cut(List.of(1L), List.of(0L), true)));
    for (int now = 310; now <= 1460; now += 10) {
      events.add(new Event.Elapse(10));
      events.addAll(now % 500 == 0 ? List.of(new Event.Timeout(1, "retry")) : List.of());
      events.addAll(now == 1460 ? List.of(new Event.Timeout(2, "expiry")) : List.of());
      events.addAll(now % 210 == 200 ? poll : List.of());
    }
    Conditions conditions =
        Conditions.DEFAULT
            .with(Budget.of(Fault.CUT, 1))
            .with(Timing.PUNCTUAL.withDelay(1).withDrift(drift));
    return Replay.run(Checks.one(new Lease(), "complete:3", conditions, 1, 2, 3), events);
  }

  @Test
  void aLockMustBeTakenOnceItExpiresAndNoSooner() {
    brief(new Stolen()).upTo(1, Fault.CUT).assertViolates(Property.EXCLUSIVE);
    brief(new Patient()).crashes(1).assertViolates(Property.QUORUM);
  }

  @Test
  @Tag("long")
  void thePlainCheckHolds() {
    Election.of(new Lease()).assertHolds();
  }

  @Test
  @Tag("long")
  void thePlainCheckFindsALockThatIsStolenOrKeptTooLong() {
    Checks.assertPlainCheckBreaks(new Stolen());
    Election.of(new Stolen()).properties("exclusive").assertViolates(Property.EXCLUSIVE);
    Election.of(new Lease()).set("deadline", 16).assertViolates(Property.EXCLUSIVE);
  }
}
