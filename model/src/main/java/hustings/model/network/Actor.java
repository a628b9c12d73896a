package hustings.model.network;

import hustings.model.InvalidInputException;
import hustings.model.NodeState;
import hustings.model.Spec;
import hustings.model.Winner;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One node without its links: the algorithm's state and what the semantics keep beside it. Every
 * handler call of every engine goes through {@link #react}.
 *
 * @param engaged the node has taken part in an election, so its component owes a leader
 * @param stood the node has started; kept only where the winner depends on it
 * @param inherited it still holds the leader that it began with, which it may replace once; kept
 *     only where leadership is final
 * @param early its timers may fire at any moment, until the calm
 */
public record Actor(
    NodeView self,
    NodeState state,
    Life life,
    Starting starting,
    boolean engaged,
    boolean stood,
    boolean inherited,
    boolean early,
    List<Timer> timers) {

  public static final String VALUES =
      "States and messages must be immutable values: use records and List.copyOf";

  /** Whether the node is there. */
  public enum Life {
    LIVE,
    CRASHED,
    ABSENT
  }

  /** Whether the node starts by itself. */
  public enum Starting {
    /** Before anything else happens. */
    MUST,
    /** At any moment, but before the network counts as quiet. */
    WILL,
    MAY,
    CANNOT
  }

  /** A node before the first event. */
  public static Actor initial(Configuration configuration, int node) {
    Life life = configuration.lifeAtFirst(node);
    if (life != Life.LIVE) {
      return gone(configuration, node, life);
    }
    List<Integer> down = new ArrayList<>();
    for (int port = 0; port < configuration.topology().ports(node); port++) {
      if (!configuration.spec().quorum()
          && !configuration.isUpAtFirst(configuration.topology().linkIndex(node, port))) {
        down.add(port);
      }
    }
    return fresh(new NodeView(configuration, node, down), configuration.starting(node));
  }

  static Actor fresh(NodeView self, Starting starting) {
    Configuration configuration = self.configuration();
    NodeState state = Handlers.initial(self);
    if (!(state instanceof Handlers.Failed) && !Contents.equal(state, Handlers.initial(self))) {
      throw new InvalidInputException(
          configuration.spec().name() + " gives one node unequal initial states. " + VALUES);
    }
    boolean inherited = state.leader().isPresent() && !self.configuration().spec().eventual();
    return new Actor(
        self,
        state,
        Life.LIVE,
        starting,
        false,
        false,
        inherited,
        configuration.conditions().earlyTimeouts(),
        List.of());
  }

  static Actor gone(Configuration configuration, int node, Life life) {
    NodeView self = new NodeView(configuration, node, List.of());
    return new Actor(
        self,
        new Gone(),
        life,
        Starting.CANNOT,
        false,
        false,
        false,
        configuration.conditions().earlyTimeouts(),
        List.of());
  }

  /** The state of a node that is not live. */
  record Gone() implements NodeState {
    @Override
    public OptionalLong leader() {
      return OptionalLong.empty();
    }
  }

  public int node() {
    return self.index();
  }

  public boolean isLive() {
    return life == Life.LIVE;
  }

  /** Whether its leader is its own id. */
  public boolean leads() {
    return state.leader().isPresent() && state.leader().getAsLong() == self.id();
  }

  Actor with(NodeState other) {
    boolean holds = other.leader().isPresent() && !self.configuration().spec().eventual();
    return new Actor(self, other, life, starting, engaged, stood, holds, early, timers);
  }

  public Actor withoutTimers() {
    return new Actor(self, state, life, starting, engaged, stood, inherited, early, List.of());
  }

  public boolean canStart() {
    return starting != Starting.CANNOT;
  }

  /** The ticks until one of its timers may fire. */
  public long earliest() {
    long ticks = Long.MAX_VALUE;
    for (int index = 0; index < timers.size(); index++) {
      ticks = Math.min(ticks, timers.get(index).earliest());
    }
    return ticks;
  }

  /** The ticks until one must. */
  public long latest() {
    long ticks = Long.MAX_VALUE;
    for (int index = 0; index < timers.size(); index++) {
      ticks = Math.min(ticks, timers.get(index).latest());
    }
    return ticks;
  }

  /**
   * Calls the handler for an input, with the lowest choices. A failure comes back as the reaction's
   * violation.
   */
  public Reaction react(Input input) {
    return react(input, List.of(), Chance.LOWEST);
  }

  private Reaction react(Input input, List<Long> given, Chance chance) {
    NodeView view = input instanceof Input.Notice notice ? self.told(notice) : self;
    Effects out = new Effects(view, timers, input, given, chance);
    OptionalLong held = state.leader();
    boolean stands = state.candidate();
    NodeState next = Handlers.next(view, state, input, out);
    if (next instanceof Handlers.Failed failed) {
      return failure(input, out.choices(), failed.property(), failed.what());
    }
    if (!held.equals(state.leader()) || stands != state.candidate()) {
      throw changedInPlace(input);
    }
    List<Timer> running = out.finish(early);
    Spec spec = self.configuration().spec();
    boolean starts = input instanceof Input.Start;
    boolean keeps = held.equals(next.leader());
    boolean takesPart =
        starts
            || input instanceof Input.Receive
            || !out.sends().isEmpty()
            || !running.isEmpty()
            || next.candidate()
            || (next.leader().isPresent() && !keeps);
    Actor after =
        new Actor(
            view,
            next,
            life,
            spec.lateStarts() && !starts ? starting : Starting.CANNOT,
            engaged || takesPart,
            stood || (starts && spec.winner() == Winner.MAX_STARTER),
            inherited && keeps,
            early,
            running);
    return new Reaction(
        this,
        input,
        after,
        out.sends(),
        out.settings(),
        out.choices(),
        self.configuration().properties().ofStep(this, next));
  }

  /** Calls the handler several times, so that one that is not deterministic shows itself. */
  public Reaction react(Input input, int times) {
    return react(input, times, List.of(), Chance.LOWEST);
  }

  /**
   * The same, for some outcome of its coins and draws.
   *
   * @param given its first choices; chance makes any others
   */
  public Reaction react(Input input, int times, List<Long> given, Chance chance) {
    if (times == 1) {
      return react(input, given, chance);
    }
    long digest = 31 * Contents.hash(state) + input.hashCode();
    Reaction first = react(input, given, chance);
    if (digest != 31 * Contents.hash(state) + input.hashCode()) {
      throw changedInPlace(input);
    }
    for (int call = 1; call < times; call++) {
      Reaction again = react(input, first.choices().values(), Chance.LOWEST);
      if (!again.after().equals(first.after()) || !again.sends().equals(first.sends())) {
        return failure(
            input,
            first.choices(),
            Property.DETERMINISM,
            "gave two different answers to the same input in the same state: "
                + Contents.text(first.after().state())
                + " sending "
                + first.sends()
                + ", then "
                + Contents.text(again.after().state())
                + " sending "
                + again.sends()
                + ". "
                + VALUES);
      }
    }
    return first;
  }

  /** Not a violation with a trace: once values change, no record of them can be trusted. */
  private InvalidInputException changedInPlace(Input input) {
    Configuration configuration = self.configuration();
    return new InvalidInputException(
        configuration.spec().name()
            + " changed a state or a message in place, at "
            + configuration.describe(node())
            + " on "
            + input
            + ". "
            + VALUES);
  }

  private Reaction failure(Input input, Choices choices, Property property, String what) {
    return new Reaction(
        this, input, this, List.of(), List.of(), choices, violation(property, what));
  }

  Violation violation(Property property, String what) {
    return new Violation(
        property, self.configuration().describe(node()) + " " + what, List.of(node()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return Contents.equal(this, other);
  }

  @Override
  public int hashCode() {
    int beside =
        31 * (4 * self.hashCode() + (engaged ? 2 : 0) + (canStart() ? 1 : 0)) + timers.hashCode();
    return 31 * beside + Long.hashCode(Contents.hash(state));
  }

  /** What it has on disk, which is what a crash would leave; null for nothing. */
  public @Nullable Stored disk() {
    if (!isLive()) {
      return state instanceof Stored stored ? stored : null;
    }
    NodeState kept = Handlers.stored(new NodeView(self.configuration(), node(), List.of()), state);
    return kept == null || kept instanceof Handlers.Failed ? null : new Stored(kept);
  }

  /** The node after some ticks. */
  public Actor elapsed(long ticks) {
    if (timers.isEmpty()) {
      return this;
    }
    List<Timer> later = new ArrayList<>();
    for (Timer timer : timers) {
      later.add(timer.elapsed(ticks));
    }
    return new Actor(
        self, state, life, starting, engaged, stood, inherited, early, List.copyOf(later));
  }

  /** The node once the calm has begun. Its running timers may be at any phase. */
  Actor calmed() {
    return new Actor(self, state, life, starting, engaged, stood, inherited, false, timers);
  }

  /** The same node in another state, for proofs in which one state stands for many. */
  public Actor with(NodeState other, Starting start) {
    return new Actor(self, other, life, start, engaged, stood, inherited, early, timers);
  }

  /** The same, as a node of another configuration. */
  public Actor with(NodeView other) {
    return new Actor(other, state, life, starting, engaged, stood, inherited, early, timers);
  }
}
