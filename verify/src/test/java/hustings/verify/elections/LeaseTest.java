package hustings.verify.elections;

import hustings.model.Fault;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.algorithms.Lease;
import hustings.model.network.Property;
import hustings.verify.api.Election;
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
    cut().delay(1).assertViolates(Property.EXCLUSIVE);
    cut().drift(50).assertViolates(Property.EXCLUSIVE);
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
    Election.of(new Stolen()).assertViolates(Property.EXCLUSIVE);
    Election.of(new Lease()).set("deadline", 16).assertViolates(Property.EXCLUSIVE);
  }
}
