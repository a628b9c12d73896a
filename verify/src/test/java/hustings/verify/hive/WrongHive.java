package hustings.verify.hive;

import static hustings.verify.hive.Hives.HIVE;

import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.algorithms.Hive.Direction;
import hustings.model.algorithms.Hive.Elected;
import hustings.model.algorithms.Hive.Election;
import hustings.model.algorithms.Hive.Inform;
import hustings.model.algorithms.Hive.LayerResult;
import hustings.model.algorithms.Hive.Message;
import hustings.model.algorithms.Hive.RingResult;
import hustings.model.algorithms.Hive.State;
import hustings.model.topology.Coordinates;
import hustings.model.topology.HiveRings;
import hustings.verify.wrong.Altered;
import java.util.OptionalLong;

/** The hive election with one mistake. */
final class WrongHive extends Altered<State, Message> {
  /** In the order of the phases. */
  enum Mistake {
    CANDIDATE_IGNORES_WAVES,
    WAVE_STAYS_IN_ITS_LAYER,
    /** The node after ring 1's gather node passes a backward election on unchanged. */
    SKIPS_THE_COMPARISON,
    ANY_TWO_ARCS_MAKE_A_RING,
    OVERTAKES_ITS_OWN_RING,
    RELAY_LOSES_THE_RING_RESULT,
    CENTRE_WAITS_ONLY_FOR_BELOW,
    NO_WAY_ROUND_TO_LINK_4,
    ANNOUNCEMENT_STAYS_IN_ITS_LAYER,
    STAYS_A_CANDIDATE,
    ANNOUNCES_FOR_EVER
  }

  private final Mistake mistake;

  WrongHive(Mistake mistake) {
    super(HIVE);
    this.mistake = mistake;
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    if (!slipsOn(self, state, port, message)) {
      return super.receive(self, state, port, message, out);
    }
    OptionalLong none = OptionalLong.empty();
    return switch (mistake) {
      case CANDIDATE_IGNORES_WAVES,
          WAVE_STAYS_IN_ITS_LAYER,
          NO_WAY_ROUND_TO_LINK_4,
          ANNOUNCEMENT_STAYS_IN_ITS_LAYER ->
          state;
      case SKIPS_THE_COMPARISON -> {
        out.send(port(self, 3), message);
        yield state;
      }
      case ANY_TWO_ARCS_MAKE_A_RING ->
          super.receive(self, state, port, wholeRing(self, ((Election) message).best()), out);
      case OVERTAKES_ITS_OWN_RING -> {
        State next = super.receive(self, state, port, message, out);
        yield super.receive(self, next, port, wholeRing(self, none), out);
      }
      case RELAY_LOSES_THE_RING_RESULT ->
          super.receive(self, state, port, new RingResult(none), out);
      case CENTRE_WAITS_ONLY_FOR_BELOW -> {
        State next = super.receive(self, state, port, message, out);
        yield super.receive(self, next, port(self, 1), new LayerResult(none), out);
      }
      case STAYS_A_CANDIDATE -> {
        State next = super.receive(self, state, port, message, out);
        yield new State(next.leader(), true, next.waves(), next.gathered());
      }
      case ANNOUNCES_FOR_EVER -> super.receive(self, initial(self), port, message, out);
    };
  }

  private boolean slipsOn(Node self, State state, int port, Message message) {
    return switch (mistake) {
      case CANDIDATE_IGNORES_WAVES -> message instanceof Inform && state.candidate();
      case WAVE_STAYS_IN_ITS_LAYER -> message instanceof Inform && link(self, port) == 4;
      case SKIPS_THE_COMPARISON ->
          message instanceof Election arc
              && arc.direction() == Direction.BACKWARD
              && self.coordinates().equals(new Coordinates(1, 0, 0, 0))
              && state.leader().isEmpty();
      case ANY_TWO_ARCS_MAKE_A_RING ->
          message instanceof Election
              && state
                  .gathered()
                  .filter(got -> got.forward() < rings(self).length() || got.backward() > 0)
                  .isPresent();
      case OVERTAKES_ITS_OWN_RING -> message instanceof RingResult && gathers(self);
      case RELAY_LOSES_THE_RING_RESULT -> message instanceof RingResult && !gathers(self);
      case CENTRE_WAITS_ONLY_FOR_BELOW ->
          message instanceof LayerResult && self.coordinates().v() == 0 && gathers(self);
      case NO_WAY_ROUND_TO_LINK_4 -> message instanceof LayerResult && !gathers(self);
      case ANNOUNCEMENT_STAYS_IN_ITS_LAYER -> message instanceof Elected && link(self, port) == 4;
      case STAYS_A_CANDIDATE -> message instanceof Elected && state.candidate();
      case ANNOUNCES_FOR_EVER -> message instanceof Elected;
    };
  }

  private static Election wholeRing(Node self, OptionalLong best) {
    return new Election(rings(self).gathers(self.coordinates()), Direction.FORWARD, 0, best);
  }

  private static boolean gathers(Node self) {
    return rings(self).gathers(self.coordinates()) != HiveRings.NONE;
  }

  private static HiveRings rings(Node self) {
    return new HiveRings(self.lattice().size());
  }

  private static int link(Node self, int port) {
    return self.lattice().link(self.coordinates(), port);
  }

  private static int port(Node self, int link) {
    return self.lattice().port(self.coordinates(), link);
  }
}
