package hustings.verify.logs;

import hustings.model.Fault;
import hustings.model.network.Actor;
import hustings.model.network.Chance;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.CutOffException;
import hustings.model.network.Event;
import hustings.model.network.Globals;
import hustings.model.network.Input;
import hustings.model.network.Lose;
import hustings.model.network.Outcome;
import hustings.model.network.PermissiveRules;
import hustings.model.network.Reaction;
import hustings.model.network.Rules;
import hustings.model.network.Send;
import hustings.model.network.Violation;
import hustings.model.network.World;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Answer;
import hustings.verify.trace.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One way to explain the logs so far: an execution of the reference, and how many of each node's
 * lines it explains.
 */
final class PartialExecution {
  private static final int MOST_OUTCOMES = 100_000;

  private final LoggedNetwork network;
  private final Configuration configuration;
  private final int[] done;

  /** Lines that are wrong under any schedule, by node. All executions share them. */
  private final Map<Integer, UnexplainedLine> wrong;

  /** By link end. It is empty if there are no duplicates to make. */
  private final @Nullable PastMessages[] past;

  /**
   * By node, where its lines leave open how its coins fell: the states that it may be in, beside
   * the world's. They sent the same, so no other node depends on which it is.
   */
  private final Map<Integer, List<Actor>> alternatives;

  /** The nodes that came back without a notice to their peers. */
  private final BitSet restarted = new BitSet();

  private final World world;
  private long explained;
  private boolean unlogged;
  private @Nullable Violation broken;

  PartialExecution(LoggedNetwork network) {
    this.network = network;
    configuration = network.configuration();
    done = new int[configuration.nodes()];
    wrong = new HashMap<>();
    alternatives = new HashMap<>();
    past =
        new PastMessages
            [configuration.conditions().budget().allows(Fault.DUPLICATE)
                ? configuration.topology().ends()
                : 0];
    world = World.initial(configuration);
    for (int node = 0; node < done.length; node++) {
      if (world.actor(node).isLive()) {
        takeInit(node);
      }
    }
  }

  PartialExecution(PartialExecution original) {
    network = original.network;
    configuration = original.configuration;
    done = original.done.clone();
    restarted.or(original.restarted);
    wrong = original.wrong;
    alternatives = new HashMap<>(original.alternatives);
    past = original.past.clone();
    world = original.world.copy();

    explained = original.explained;
    unlogged = original.unlogged;
    broken = original.broken;
  }

  World world() {
    return world;
  }

  /** The states that a node's lines allow it to be in, the world's first. */
  List<Actor> states(int node) {
    List<Actor> states = new ArrayList<>(List.of(world.actor(node)));
    states.addAll(alternatives.getOrDefault(node, List.of()));
    return states;
  }

  private void allow(int node, List<Actor> states) {
    if (states.size() > 1) {
      alternatives.put(node, states.stream().distinct().skip(1).toList());
    } else {
      alternatives.remove(node);
    }
  }

  long explained() {
    return explained;
  }

  Map<Integer, UnexplainedLine> wrong() {
    return wrong;
  }

  /** Whether a node whose log had ended had to do something, for a round to go on. */
  boolean hasUnloggedSteps() {
    return unlogged;
  }

  /** What a step of the reference itself broke, if it is flawed. */
  @Nullable Violation broken() {
    return broken;
  }

  /** Equal for executions that can go on in the same ways. */
  Object key() {
    List<List<Input>> lost =
        Stream.of(past).map(end -> end == null ? List.<Input>of() : end.lost()).toList();
    return List.of(Arrays.stream(done).boxed().toList(), world.snapshot(), lost);
  }

  /** A node's lines that are not explained yet. */
  List<LogLine> rest(int node) {
    List<LogLine> entries = network.entries(node);
    return entries.subList(done[node], entries.size());
  }

  List<LogLine> explainedAt(int node) {
    return network.entries(node).subList(0, done[node]);
  }

  @Nullable LogLine next(int node) {
    List<LogLine> entries = network.entries(node);
    return done[node] < entries.size() ? entries.get(done[node]) : null;
  }

  /**
   * Explains every line that needs no further fault. Nodes take a step each in turn, which keeps
   * the links short. Doing so early never rules out a later line, so there is nothing to undo.
   */
  void advance() {
    if (configuration.spec().rounds()) {
      advanceInTurns();
      return;
    }
    boolean[] queued = new boolean[done.length];
    Arrays.fill(queued, true);
    Deque<Integer> queue = new ArrayDeque<>(IntStream.range(0, done.length).boxed().toList());
    while (!queue.isEmpty()) {
      int node = queue.remove();
      Outcome outcome = step(node);
      queued[node] = outcome != null;
      if (outcome != null) {
        queue.add(node);
        for (Outcome.Posted posted : outcome.posted()) {
          if (!queued[posted.node()]) {
            queued[posted.node()] = true;
            queue.add(posted.node());
          }
        }
      }
    }
  }

  private void advanceInTurns() {
    while (!isBetweenRounds()) {
      int node = world.globals().turn();
      if (next(node) == null) {
        Reaction reaction =
            Objects.requireNonNull(world.apply(Rules.turn(world).get(0)).reaction());
        unlogged |= !(reaction.input() instanceof Input.Round) || !isIdle(reaction);
      } else if (step(node) == null) {
        return;
      }
    }
    for (int node = 0; node < done.length; node++) {
      Outcome outcome;
      do {
        outcome = step(node);
      } while (outcome != null);
      if (next(node) == null && world.actor(node).starting() == Actor.Starting.MUST) {
        world.apply(new Event.Start(node));
        unlogged = true;
      }
    }
  }

  static boolean isIdle(Reaction reaction) {
    return reaction.sends().isEmpty()
        && !reaction.isRandom()
        && !reaction.changesState()
        && reaction.after().timers().equals(reaction.before().timers());
  }

  /** Explains a node's next line, if it can happen now and the node did as the reference does. */
  @Nullable Outcome step(int node) {
    LogLine entry = next(node);
    Actor actor = world.actor(node);
    if (entry == null || !actor.isLive() || wrong.containsKey(node)) {
      return null;
    } else if (entry.isInit()) {
      return configuration.spec().quorum() ? restart(node) : null;
    }
    Input logged = Objects.requireNonNull(entry.input());
    List<Actor> able = states(node);
    able.removeIf(state -> PermissiveRules.obstacle(state, logged) != null);
    if (able.isEmpty()) {
      String obstacle = Objects.requireNonNull(PermissiveRules.obstacle(actor, logged));
      wrong.put(node, new UnexplainedLine(node, entry, obstacle, null));
      return null;
    }
    Event.Local event = event(node, entry);
    if (event == null || !PermissiveRules.allows(world, event)) {
      return null;
    }
    Input input = Objects.requireNonNullElse(Step.item(world, event), logged);
    List<Reaction> outcomes = outcomes(able, input);
    List<Reaction> fitting = outcomes.size() == 1 ? outcomes : fitting(outcomes, entry);
    Reaction reaction = (fitting.isEmpty() ? outcomes : fitting).get(0);
    if (!agrees(node, entry, reaction.sends(), reaction.after(), outcomes.size() > 1)) {
      return null;
    }
    PermissiveRules.suppose(world, reaction.before());
    allow(node, fitting.stream().map(Reaction::after).toList());
    if (input instanceof Input.Receive receive) {
      remember(node, receive, false);
    } else if (input instanceof Input.Notice notice) {
      forget(node, notice.port());
    }
    broken = broken == null ? reaction.violation() : broken;
    return world.apply(event.with(reaction.choices().values()));
  }

  private Outcome restart(int node) {
    List<Actor> reborn = new ArrayList<>();
    for (Actor state : states(node)) {
      World supposed = world.copy();
      PermissiveRules.suppose(supposed, state);
      PermissiveRules.restart(supposed, node);
      reborn.add(supposed.actor(node));
    }
    Outcome outcome = PermissiveRules.restart(world, node);
    allow(node, reborn);
    restarted.set(node);
    boolean unused =
        agrees(node, Objects.requireNonNull(next(node)), List.of(), world.actor(node), false);
    return outcome;
  }

  /** Whether any number of messages to a node may be missing, with no fault to spend on each. */
  boolean losesFreely(int node) {
    Conditions conditions = configuration.conditions();
    return conditions.lossy() || restarted.get(node) || conditions.budget().allows(Fault.CUT);
  }

  private List<Reaction> outcomes(List<Actor> states, Input input) {
    List<Reaction> outcomes = new ArrayList<>(1);
    for (Actor state : states) {
      for (List<Long> coins = List.of(); coins != null; ) {
        Reaction reaction = state.react(input, 1, coins, Chance.LOWEST);
        outcomes.add(reaction);
        if (outcomes.size() > MOST_OUTCOMES) {
          throw new CutOffException(
              "the coins of "
                  + configuration.describe(state.node())
                  + " may have fallen in more than "
                  + MOST_OUTCOMES
                  + " ways, too many to try");
        }
        coins = reaction.choices().next();
      }
    }
    return outcomes;
  }

  /** The outcomes that a line allows. One that breaks a property counts only if all do. */
  private static List<Reaction> fitting(List<Reaction> outcomes, LogLine entry) {
    List<Reaction> fitting =
        outcomes.stream()
            .filter(one -> Answer.untimed(one.sends(), one.after()).allows(entry.answer()))
            .toList();
    List<Reaction> sound = fitting.stream().filter(one -> one.violation() == null).toList();
    return sound.isEmpty() ? fitting : sound;
  }

  private boolean agrees(int node, LogLine entry, List<Send> sends, Actor after, boolean tossed) {
    Answer expected = Answer.untimed(sends, after);
    if (!expected.allows(entry.answer())) {
      String problem =
          "the reference does something else here"
              + (tossed ? ", however its coins fall; one outcome is shown" : "");
      wrong.put(node, new UnexplainedLine(node, entry, problem, expected));
      return false;
    }

    done[node]++;
    explained++;
    return true;
  }

  private void takeInit(int node) {
    IntStream.range(0, configuration.topology().ports(node)).forEach(port -> forget(node, port));
    boolean unused =
        agrees(node, Objects.requireNonNull(next(node)), List.of(), world.actor(node), false);
  }

  /**
   * The event that would give a line's input, or null if its item is not on the link. What may be
   * lost ahead of the item is.
   */
  private Event.@Nullable Local event(int node, LogLine entry) {
    Input input = entry.input();
    if (input instanceof Input.Timeout timeout) {
      return new Event.Timeout(node, timeout.name());
    } else if (entry.port() < 0) {
      return input instanceof Input.Start ? new Event.Start(node) : new Event.Round(node);
    }
    List<Input> items = world.channel(node, entry.port()).items();
    Conditions conditions = configuration.conditions();
    boolean ordered = conditions.fifo() && !conditions.lossy();
    int among = ordered && !losesFreely(node) ? Math.min(1, items.size()) : items.size();
    for (int position = 0; position < among; position++) {
      if (entry.receives(items.get(position))) {
        for (int lost = 0; ordered && lost < position; lost++) {
          PermissiveRules.loseFirst(world, node, entry.port());
        }
        return new Event.Deliver(node, entry.port(), ordered ? 0 : position);
      }
    }
    return null;
  }

  /** Always so for an algorithm without rounds. */
  boolean isBetweenRounds() {
    return world.globals().turn() == Globals.BETWEEN_ROUNDS;
  }

  /** Applies a fault or begins a round, and says whether the logs bear that out so far. */
  boolean apply(Event event) {
    if (event instanceof Lose lose && Step.item(world, lose) instanceof Input.Receive message) {
      remember(lose.node(), message, true);
    }
    int reborn = Continuations.subject(event);
    if (alternatives.containsKey(reborn)) {
      allow(reborn, states(reborn).stream().map(state -> after(event, state)).toList());
    }
    world.apply(event);
    if (reborn < 0 || !world.actor(reborn).isLive()) {
      return true;
    }
    List<Integer> down = Wire.downPorts(world.actor(reborn).self());
    if (!down.equals(Objects.requireNonNull(next(reborn)).down())) {
      return false;
    }
    takeInit(reborn);
    return true;
  }

  private Actor after(Event fault, Actor state) {
    World supposed = world.copy();
    PermissiveRules.suppose(supposed, state);
    supposed.apply(fault);
    return supposed.actor(state.node());
  }

  /** The message of which a duplicate could give a node's line, if the budget allows one. */
  Input.@Nullable Receive original(int node, LogLine entry) {
    return world.globals().budget().allows(Fault.DUPLICATE)
        ? PastMessages.find(past[configuration.topology().end(node, entry.port())], entry)
        : null;
  }

  private void remember(int node, Input.Receive message, boolean lost) {
    if (world.globals().budget().allows(Fault.DUPLICATE)) {
      int end = configuration.topology().end(node, message.port());
      past[end] = PastMessages.add(past[end], message, lost);
    }
  }

  private void forget(int node, int port) {
    if (past.length > 0) {
      past[configuration.topology().end(node, port)] = null;
    }
  }
}
