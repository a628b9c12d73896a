package hustings.verify.generated;

import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Nodes;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * An election with few states that may run for ever, on timers, coins or rounds. Its durations lie
 * close together, so that verdicts turn on ties, delay and drift. Which calls slip, and how, is a
 * function of the seed, the node, its phase, the input and a coin.
 */
final class TimedMutant implements Algorithm<TimedMutant.State, Integer> {
  record State(int phase, OptionalLong leader, boolean candidate) implements NodeState {}

  private enum Scheme {
    /** The favourite beats, and the others doubt it when they wait too long. */
    WATCHDOG,
    /** Nodes claim after a wait, and draw again if a claim comes before theirs is answered. */
    CONTENTION,
    /** A message goes back and forth until a coin or a timer stops it. */
    RALLY,
    /** Nothing but slips. */
    NOISE
  }

  private record Range(long min, long max) {}

  private static final int ASLEEP = 0;
  private static final int DOUBTING = 1;
  private static final int CLAIMING = 2;
  private static final int SURE = 3;

  // The inputs: two messages, then the rest.
  private static final int PING = 0;
  private static final int PONG = 1;
  private static final int START = 2;
  private static final int BEAT = 3;
  private static final int WAIT = 4;

  private final Spec spec;
  private final long favourite;
  private final long seed;
  private final Scheme scheme;
  private final int slipsPerHundred;
  private final Range beat;
  private final Range wait;
  private final boolean periodic;
  private final boolean tosses;

  /** The opinion in each phase: 0 is right, 1 none, 2 standing and 3 the node itself. */
  private final int[] opinions;

  private final List<Requirement<State>> properties;

  /** Most durations are multiples of the scale. */
  TimedMutant(Spec spec, long favourite, long scale, Random random) {
    this.spec = spec;
    this.favourite = favourite;
    seed = random.nextLong();
    scheme = List.of(Scheme.values()).get(random.nextInt(Scheme.values().length));
    slipsPerHundred = scheme == Scheme.NOISE ? 80 : List.of(0, 0, 10, 25).get(random.nextInt(4));
    beat = range(1 + random.nextInt(2), scale, random);
    wait = range(1 + random.nextInt(4), scale, random);
    periodic = random.nextBoolean();
    tosses = random.nextBoolean();
    boolean declares = random.nextInt(3) == 0;
    int calm = declares || !spec.eventual() ? 0 : 1;
    opinions =
        new int[] {
          scheme == Scheme.NOISE ? random.nextInt(2) : 1,
          calm * random.nextInt(4),
          calm * random.nextInt(3),
          0
        };
    properties = declares ? List.of(requirement(random)) : List.of();
  }

  private static Range range(int steps, long scale, Random random) {
    long min = steps * scale + (scale > 4 ? random.nextInt(3) - 1 : 0);
    return new Range(min, min + (random.nextInt(3) > 0 ? 0 : scale > 4 ? 2 : scale));
  }

  private static Requirement<State> requirement(Random random) {
    int phase = 1 + random.nextInt(2);
    int many = 1 + random.nextInt(2);
    return switch (random.nextInt(5)) {
      case 0 -> Requirement.always("own", nodes -> count(nodes, phase) < many);
      case 1 -> Requirement.sometimes("own", nodes -> count(nodes, phase) >= many);
      default -> Requirement.eventually("own", nodes -> count(nodes, phase) < many);
    };
  }

  private static long count(Nodes<State> nodes, int phase) {
    return nodes.states().stream().filter(state -> state.phase() == phase).count();
  }

  @Override
  public Spec spec() {
    return spec;
  }

  @Override
  public List<Requirement<State>> properties() {
    return properties;
  }

  @Override
  public State initial(Node self) {
    return state(self, ASLEEP);
  }

  @Override
  public State start(Node self, State state, Outbox<Integer> out) {
    return react(self, state.phase(), START, out);
  }

  @Override
  public State receive(Node self, State state, int port, Integer message, Outbox<Integer> out) {
    return react(self, state.phase(), message, out);
  }

  @Override
  public State timeout(Node self, State state, String name, Outbox<Integer> out) {
    return react(self, state.phase(), name.equals("beat") ? BEAT : WAIT, out);
  }

  @Override
  public State round(Node self, State state, Outbox<Integer> out) {
    return react(self, state.phase(), self.id() == favourite ? BEAT : WAIT, out);
  }

  private State state(Node self, int phase) {
    int opinion = opinions[phase];
    return new State(
        phase,
        opinion == 1 ? OptionalLong.empty() : OptionalLong.of(opinion == 3 ? self.id() : favourite),
        opinion == 2);
  }

  private State react(Node self, int phase, int input, Outbox<Integer> out) {
    SplittableRandom dice = new SplittableRandom(seed + 1000 * self.id() + 10L * phase + input);
    if (dice.nextInt(100) < slipsPerHundred) {
      int coin = tosses && dice.nextInt(3) == 0 ? out.choose(2) : 0;
      return state(self, slip(self, phase, new SplittableRandom(dice.nextLong() + coin), out));
    }
    return state(
        self,
        switch (scheme) {
          case WATCHDOG -> watch(self, phase, input, out);
          case CONTENTION -> contend(phase, input, out);
          case RALLY -> rally(self, phase, input, out);
          case NOISE -> SURE;
        });
  }

  private int watch(Node self, int phase, int input, Outbox<Integer> out) {
    if (self.id() == favourite) {
      if (phase == ASLEEP || input == BEAT) {
        out.sendAll(PING);
        setBeat(out);
      }
      return SURE;
    } else if (input == START || input == WAIT) {
      out.sendAll(PONG);
      return DOUBTING;
    } else if (input == PING) {
      setWait(out);
      return SURE;
    }
    return phase;
  }

  private int contend(int phase, int input, Outbox<Integer> out) {
    if (input == PONG) {
      out.cancel("wait");
      return SURE;
    } else if (input == WAIT && phase != SURE) {
      out.sendAll(PING);
      return CLAIMING;
    } else if (input == PING && phase != CLAIMING) {
      out.cancel("wait");
      out.sendAll(PONG);
      return SURE;
    } else if (phase == SURE) {
      return SURE;
    }
    Range range = tosses && out.choose(2) == 0 ? beat : wait;
    set("wait", range, out);
    return DOUBTING;
  }

  private int rally(Node self, int phase, int input, Outbox<Integer> out) {
    if (phase == SURE || input == WAIT || input == PONG || (tosses && out.choose(2) == 0)) {
      if (phase != SURE) {
        out.sendAll(PONG);
      }
      return SURE;
    } else if (phase == ASLEEP && self.id() == favourite && !tosses) {
      set("wait", periodic ? new Range(0, 0) : wait, out);
    }
    if (self.ports() > 0) {
      out.send(0, PING);
    }
    return phase == DOUBTING ? CLAIMING : DOUBTING;
  }

  private int slip(Node self, int phase, SplittableRandom dice, Outbox<Integer> out) {
    if (dice.nextInt(5) < 2 && self.ports() > 0) {
      out.send(dice.nextInt(self.ports()), dice.nextInt(2));
    }
    switch (dice.nextInt(8)) {
      case 0 -> setBeat(out);
      case 1, 2, 3 -> setWait(out);
      case 4 -> out.cancel(dice.nextBoolean() ? "beat" : "wait");
      default -> {}
    }
    return dice.nextBoolean() ? SURE : dice.nextInt(3) == 0 ? phase : 1 + dice.nextInt(2);
  }

  private void setBeat(Outbox<Integer> out) {
    if (periodic && !spec.rounds()) {
      out.setPeriodic("beat", beat.min);
    } else {
      set("beat", beat, out);
    }
  }

  private void setWait(Outbox<Integer> out) {
    set("wait", wait, out);
  }

  private void set(String name, Range range, Outbox<Integer> out) {
    if (!spec.rounds()) {
      out.set(name, range.min, range.max);
    }
  }

  @Override
  public String toString() {
    return "%s (%s, %d%% slips, beat %s, wait %s)"
        .formatted(spec.name(), scheme, slipsPerHundred, beat, wait);
  }
}
