package hustings.verify.wrong;

import static hustings.model.Node.PREDECESSOR;
import static hustings.model.Node.SUCCESSOR;

import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.algorithms.ChangRoberts.Elected;
import hustings.model.algorithms.ChangRoberts.Message;
import hustings.model.algorithms.ChangRoberts.State;
import hustings.model.algorithms.ChangRoberts.Token;
import hustings.model.network.Property;
import java.util.Locale;
import java.util.OptionalLong;

/** Chang-Roberts with one mistake. Each shows on the ring (1,2,3) with any starters. */
public final class WrongRings implements Algorithm<State, Message> {
  /** A mistake, and the property that it breaks first. */
  public enum Mistake {
    /** A node that swallows a token takes itself as leader. */
    LEADS_ON_SWALLOWING(Property.AGREEMENT),
    /** The winner announces its predecessor's id. It compares records with equals to get there. */
    ANNOUNCES_ANOTHER(Property.VALIDITY),
    FORGETS_WHEN_ANNOUNCEMENT_RETURNS(Property.STABILITY),
    /** Deadlocks only when the largest node never starts by itself. */
    DROPS_WITHOUT_STANDING(Property.COMPLETION),
    ANNOUNCES_FOR_EVER(Property.TERMINATION),
    THROWS(Property.EXCEPTION),
    SENDS_BACKWARD(Property.EXCEPTION);

    @SuppressWarnings("ImmutableEnumChecker") // A property never changes.
    public final Property breaks;

    Mistake(Property breaks) {
      this.breaks = breaks;
    }
  }

  private final ChangRoberts correct = new ChangRoberts();
  private final Mistake mistake;

  public WrongRings(Mistake mistake) {
    this.mistake = mistake;
  }

  @Override
  public Spec spec() {
    Spec.Builder spec =
        correct
            .spec()
            .variant(mistake.name().toLowerCase(Locale.ROOT))
            .winner(mistake == Mistake.LEADS_ON_SWALLOWING ? Winner.ANY : Winner.MAX)
            .flaw(mistake.name());
    // With late starts, only a node that never starts at all can cause the deadlock.
    return (mistake == Mistake.DROPS_WITHOUT_STANDING ? spec.lateStarts() : spec).build();
  }

  @Override
  public State initial(Node self) {
    return correct.initial(self);
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    return correct.start(self, state, out);
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    boolean smallerToken = message instanceof Token token && token.id() < self.id();
    boolean ownAnnouncement = message instanceof Elected elected && elected.id() == self.id();
    if (mistake == Mistake.LEADS_ON_SWALLOWING && smallerToken) {
      correct.receive(self, state, port, message, out);
      return new State(true, OptionalLong.of(self.id()));
    } else if (mistake == Mistake.ANNOUNCES_ANOTHER && message.equals(new Token(self.id()))) {
      return correct.receive(self, state, port, new Elected(self.id() - 1), out);
    } else if (mistake == Mistake.FORGETS_WHEN_ANNOUNCEMENT_RETURNS && ownAnnouncement) {
      return new State(true, OptionalLong.empty());
    } else if (mistake == Mistake.DROPS_WITHOUT_STANDING && smallerToken) {
      return state;
    } else if (mistake == Mistake.ANNOUNCES_FOR_EVER && ownAnnouncement) {
      out.send(SUCCESSOR, message);
    } else if (mistake == Mistake.THROWS && ownAnnouncement) {
      throw new IllegalStateException("unexpected message");
    } else if (mistake == Mistake.SENDS_BACKWARD && smallerToken) {
      out.send(PREDECESSOR, message);
    }
    return correct.receive(self, state, port, message, out);
  }
}
