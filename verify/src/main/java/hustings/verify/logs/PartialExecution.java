package hustings.verify.logs;

import hustings.model.Fault;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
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
import java.util.Arrays;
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
  private final LoggedNetwork network;
  private final Configuration configuration;
  private final int[] done;

  /** Lines that are wrong under any schedule, by node. All executions share them. */
  private final Map<Integer, UnexplainedLine> wrong;

  /** By link end. It is empty if there are no duplicates to make. */
  private final @Nullable PastMessages[] past;

  private final World world;
  private long explained;
  private boolean unlogged;
  private @Nullable Violation broken;

  PartialExecution(LoggedNetwork network) {
    this.network = network;
    configuration = network.configuration();
    done = new int[configuration.nodes()];
    wrong = new HashMap<>();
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
    wrong = original.wrong;
    past = original.past.clone();
    world = original.world.copy();

    explained = original.explained;
    unlogged = original.unlogged;
    broken = original.broken;
  }

  World world() {
    return world;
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
        && !reaction.changesState()
        && reaction.after().timers().equals(reaction.before().timers());
  }

  /** Explains a node's next line, if it can happen now and the node did as the reference does. */
  @Nullable Outcome step(int node) {
    LogLine entry = next(node);
    Actor actor = world.actor(node);
    if (entry == null || entry.isInit() || !actor.isLive() || wrong.containsKey(node)) {
      return null;
    }
    String obstacle = PermissiveRules.obstacle(actor, Objects.requireNonNull(entry.input()));
    if (obstacle != null) {
      wrong.put(node, new UnexplainedLine(node, entry, obstacle, null));
      return null;
    }
    Event.Local event = event(node, entry);
    if (event == null || !PermissiveRules.allows(world, event)) {
      return null;
    }
    Input input = Objects.requireNonNullElse(Step.item(world, event), entry.input());
    Reaction reaction = actor.react(input);
    if (!agrees(node, entry, reaction.sends(), reaction.after())) {
      return null;
    }
    if (input instanceof Input.Receive receive) {
      remember(node, receive, false);
    } else if (input instanceof Input.Notice notice) {
      forget(node, notice.port());
    }
    broken = broken == null ? reaction.violation() : broken;
    return world.apply(event);
  }

  private boolean agrees(int node, LogLine entry, List<Send> sends, Actor after) {
    Answer expected = Answer.untimed(sends, after.state());
    if (!expected.allows(entry.answer())) {
      wrong.put(
          node,
          new UnexplainedLine(node, entry, "the reference does something else here", expected));
      return false;
    }

    done[node]++;
    explained++;
    return true;
  }

  private void takeInit(int node) {
    IntStream.range(0, configuration.topology().ports(node)).forEach(port -> forget(node, port));
    boolean unused = agrees(node, Objects.requireNonNull(next(node)), List.of(), world.actor(node));
  }

  /** The event that would give a line's input, or null if its item is not on the link. */
  private Event.@Nullable Local event(int node, LogLine entry) {
    Input input = entry.input();
    if (input instanceof Input.Timeout timeout) {
      return new Event.Timeout(node, timeout.name());
    } else if (entry.port() < 0) {
      return input instanceof Input.Start ? new Event.Start(node) : new Event.Round(node);
    }
    List<Input> items = world.channel(node, entry.port()).items();
    int among = configuration.conditions().fifo() ? Math.min(1, items.size()) : items.size();
    for (int position = 0; position < among; position++) {
      if (entry.receives(items.get(position))) {
        return new Event.Deliver(node, entry.port(), position);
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
    world.apply(event);
    int reborn = Continuations.subject(event);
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
