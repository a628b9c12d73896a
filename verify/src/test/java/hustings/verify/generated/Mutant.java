package hustings.verify.generated;

import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.network.Input;
import hustings.model.network.Send;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * A {@link Plan} with {@link Slip}s in some of its calls. Which calls slip, and how, is a function
 * of the seed, the node, its phase and the input, so the handlers are deterministic.
 */
final class Mutant implements Algorithm<Mutant.State, Object> {
  /** The ports that a node has heard from are the bits of {@code heard}. */
  record State(int phase, int heard, OptionalLong best, OptionalLong leader, boolean candidate)
      implements NodeState {
    static final int ASLEEP = 0;
    static final int AWAKE = 1;

    /** Phase 2 is like being awake, and only a slip leads there. */
    static final int DONE = 3;
  }

  record Note(Kind kind, long id) {
    enum Kind {
      WAKE,
      BEST,
      DONE
    }
  }

  private static final int[] SLIPS_PER_HUNDRED = {0, 10, 15, 20, 20, 25, 30, 35, 40, 50, 70};

  private final Spec spec;
  private final Set<Feature> features;
  private final Map<Long, Long> favourites;
  private final long seed;
  private final Plan plan;
  private final int slipsPerHundred;
  private final boolean sparesSender;
  private final boolean slipsOnAllPortsAlike;
  private final boolean slipsOneWayOnly;
  private final Slip usualSlip;
  private final boolean wakesOnlyByStarting;
  private final boolean tellsNobody;

  Mutant(Spec spec, Set<Feature> features, Map<Long, Long> favourites, Random random) {
    this.spec = spec;
    this.features = features;
    this.favourites = favourites;
    seed = random.nextLong();
    plan =
        spec.eventual() && random.nextBoolean()
            ? Plan.RUMOUR
            : List.of(Plan.values()).get(random.nextInt(Plan.values().length));
    slipsPerHundred = SLIPS_PER_HUNDRED[random.nextInt(SLIPS_PER_HUNDRED.length)];
    sparesSender = random.nextBoolean();
    slipsOnAllPortsAlike = random.nextBoolean();
    // With many kinds of slip, a crude one tends to hide the subtle ones.
    slipsOneWayOnly = random.nextInt(3) == 0;
    usualSlip = Slip.pick(new SplittableRandom(seed));
    wakesOnlyByStarting = spec.startsAll() && random.nextInt(3) == 0;
    tellsNobody = !spec.announces() && random.nextInt(4) > 0;
  }

  @Override
  public Spec spec() {
    return spec;
  }

  @Override
  public State initial(Node self) {
    int draw = dice(self.id()).nextInt(3_000);
    // A leader that is forgotten early can be learnt again, so that only stability is broken.
    boolean forgetful = slipsOneWayOnly && usualSlip == Slip.FORGET_LEADER && draw % 2 == 0;
    boolean knows = forgetful || draw < slipsPerHundred;
    OptionalLong leader = knows ? OptionalLong.of(favourites.get(self.id())) : OptionalLong.empty();
    if (features.contains(Feature.OLD_LEADER) && draw % 4 > 0) {
      leader = OptionalLong.of(draw % 4 == 1 ? favourites.get(self.id()) : draw % 5);
    }
    return new State(State.ASLEEP, 0, OptionalLong.empty(), leader, knows && draw % 2 == 0);
  }

  @Override
  public State start(Node self, State state, Outbox<Object> out) {
    return react(self, state, Input.START, out, 0, 0);
  }

  @Override
  public State receive(Node self, State state, int port, Object message, Outbox<Object> out) {
    int kind = ((Note) message).kind().name().hashCode();
    return react(self, state, new Input.Receive(port, message), out, kind, port);
  }

  @Override
  public State linkDown(Node self, State state, int port, Outbox<Object> out) {
    return notice(self, state, new Input.Notice(port, false), out);
  }

  @Override
  public State linkUp(Node self, State state, int port, Outbox<Object> out) {
    return notice(self, state, new Input.Notice(port, true), out);
  }

  @Override
  public State timeout(Node self, State state, String name, Outbox<Object> out) {
    return react(self, state, new Input.Timeout(name), out, name.hashCode(), 0);
  }

  private State notice(Node self, State state, Input.Notice notice, Outbox<Object> out) {
    return features.contains(Feature.LINK_NOTICES)
        ? react(self, state, notice, out, notice.up() ? -1 : -2, notice.port())
        : state;
  }

  private State react(Node self, State state, Input input, Outbox<Object> out, int kind, int port) {
    if (wakesOnlyByStarting && state.phase() == State.ASLEEP && input instanceof Input.Receive) {
      return state;
    }
    Move move = new Move(spec, self, state, input, favourites.get(self.id()));
    plan.draft(move, sparesSender);
    if (input instanceof Input.Notice notice && notice.up() && move.leader.isPresent()) {
      Note.Kind news = plan == Plan.RUMOUR ? Note.Kind.BEST : Note.Kind.DONE;
      move.spread(new Note(news, move.leader.getAsLong()), Move.NO_PORT);
    }
    SplittableRandom dice = dice(self.id(), state.phase(), kind, slipsOnAllPortsAlike ? 0 : port);
    for (int slips = 0; slips < 2 && dice.nextInt(100) < slipsPerHundred; slips++) {
      (slipsOneWayOnly ? usualSlip : Slip.pick(dice)).spoil(move, dice);
    }
    for (Send send : move.sends) {
      if (!tellsNobody || ((Note) send.message()).kind() != Note.Kind.DONE) {
        out.send(send.port(), send.message());
      }
    }
    if (features.contains(Feature.TIMERS)) {
      useTimers(move.phase > state.phase(), dice, out);
    }
    return move.after();
  }

  /** Timers are set mostly on progress, so that most runs end. */
  private static void useTimers(boolean progress, SplittableRandom dice, Outbox<Object> out) {
    String name = dice.nextBoolean() ? "short" : "long";
    switch (dice.nextInt(progress ? 6 : 60)) {
      case 0, 1 -> out.set(name, name.equals("short") ? 1 : 2 + dice.nextInt(2));
      case 2 -> out.cancel(name);
      case 3 -> {
        if (dice.nextInt(3) == 0) {
          out.setPeriodic("beat", 2);
        }
      }
      default -> {}
    }
  }

  private SplittableRandom dice(long... keys) {
    long mixed = seed;
    for (long key : keys) {
      mixed = new SplittableRandom(mixed + key).nextLong();
    }
    return new SplittableRandom(mixed);
  }

  @Override
  public String toString() {
    return spec.name() + " (" + plan + ", " + slipsPerHundred + "% slips)";
  }
}
