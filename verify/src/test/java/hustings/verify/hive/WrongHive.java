package hustings.verify.hive;

import static hustings.verify.hive.Hives.HIVE;

import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.Spec;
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
import java.util.Locale;
import java.util.OptionalLong;

/** The hive election with one mistake each, in the order of the phases. */
enum WrongHive implements Algorithm<State, Message> {
  CANDIDATE_IGNORES_WAVES {
    @Override
    public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
      return message instanceof Inform && state.candidate()
          ? state
          : HIVE.receive(self, state, port, message, out);
    }
  },
  WAVE_STAYS_IN_ITS_LAYER {
    @Override
    public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
      return message instanceof Inform && link(self, port) == 4
          ? state
          : HIVE.receive(self, state, port, message, out);
    }
  },
  /** The node after ring 1's gather node passes a backward election on unchanged. */
  SKIPS_THE_COMPARISON {
    @Override
    public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
      if (self.coordinates().equals(new Coordinates(1, 0, 0, 0))
          && state.leader().isEmpty()
          && message instanceof Election arc
          && arc.direction() == Direction.BACKWARD) {
        out.send(port(self, 3), arc);
        return state;
      }
      return HIVE.receive(self, state, port, message, out);
    }
  },
  ANY_TWO_ARCS_MAKE_A_RING {
    @Override
    public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
      int length = rings(self).length();
      boolean hasAnArc =
          state.gathered().filter(got -> got.forward() < length || got.backward() > 0).isPresent();
      return hasAnArc && message instanceof Election arc
          ? HIVE.receive(self, state, port, wholeRing(self, arc.best()), out)
          : HIVE.receive(self, state, port, message, out);
    }
  },
  OVERTAKES_ITS_OWN_RING {
    @Override
    public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
      State next = HIVE.receive(self, state, port, message, out);
      return message instanceof RingResult && gathers(self)
          ? HIVE.receive(self, next, port, wholeRing(self, OptionalLong.empty()), out)
          : next;
    }
  },
  RELAY_LOSES_THE_RING_RESULT {
    @Override
    public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
      return message instanceof RingResult && !gathers(self)
          ? HIVE.receive(self, state, port, new RingResult(OptionalLong.empty()), out)
          : HIVE.receive(self, state, port, message, out);
    }
  },
  CENTRE_WAITS_ONLY_FOR_BELOW {
    @Override
    public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
      State next = HIVE.receive(self, state, port, message, out);
      return message instanceof LayerResult && self.coordinates().v() == 0 && gathers(self)
          ? HIVE.receive(self, next, port(self, 1), new LayerResult(OptionalLong.empty()), out)
          : next;
    }
  },
  NO_WAY_ROUND_TO_LINK_4 {
    @Override
    public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
      return message instanceof LayerResult && !gathers(self)
          ? state
          : HIVE.receive(self, state, port, message, out);
    }
  },
  ANNOUNCEMENT_STAYS_IN_ITS_LAYER {
    @Override
    public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
      return message instanceof Elected && link(self, port) == 4
          ? state
          : HIVE.receive(self, state, port, message, out);
    }
  },
  STAYS_A_CANDIDATE {
    @Override
    public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
      State next = HIVE.receive(self, state, port, message, out);
      return message instanceof Elected
          ? new State(next.leader(), state.candidate(), next.waves(), next.gathered())
          : next;
    }
  },
  ANNOUNCES_FOR_EVER {
    @Override
    public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
      return HIVE.receive(
          self, message instanceof Elected ? initial(self) : state, port, message, out);
    }
  };

  @Override
  public Spec spec() {
    String words = name().toLowerCase(Locale.ROOT);
    return HIVE.spec()
        .variant("hive-" + words.replace('_', '-'))
        .flaw(words.replace('_', ' '))
        .build();
  }

  @Override
  public State initial(Node self) {
    return HIVE.initial(self);
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    return HIVE.start(self, state, out);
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
