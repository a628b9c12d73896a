package hustings.verify.logs;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.Fault;
import hustings.model.network.Actor;
import hustings.model.network.Budget;
import hustings.model.network.Channel;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Globals;
import hustings.model.network.Input;
import hustings.model.network.Lose;
import hustings.model.network.Outcome;
import hustings.model.network.Reaction;
import hustings.model.network.Rules;
import hustings.model.network.Send;
import hustings.model.network.Site;
import hustings.model.network.Snapshot;
import hustings.model.network.Violation;
import hustings.model.network.World;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Answer;
import hustings.verify.trace.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One way to read the logs so far: an execution of the reference, and how many of each node's lines
 * it explains.
 */
final class PartialExecution {
  private final LoggedNetwork network;
  private final Configuration configuration;
  private final int[] done;

  /** Lines that are wrong under any schedule, by node. All readings share them. */
  private final Map<Integer, UnexplainedLine> wrong;

  /** The reference's form of each message that has arrived, from which a duplicate is made. */
  private final Map<JsonNode, Object> arrived;

  private World world;
  private LostMessages lost = LostMessages.NONE;
  private long explained;
  private boolean unlogged;
  private @Nullable Violation broken;

  PartialExecution(LoggedNetwork network) {
    this.network = network;
    configuration = network.configuration();
    done = new int[configuration.nodes()];
    wrong = new HashMap<>();
    arrived = new HashMap<>();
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
    arrived = original.arrived;
    world = original.world.copy();
    lost = original.lost;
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

  /** Equal for readings that can go on in the same ways. */
  Object key() {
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
    String objection = objection(actor, Objects.requireNonNull(entry.input()));
    if (objection != null) {
      wrong.put(node, new UnexplainedLine(node, entry, objection, null));
      return null;
    }
    Event.Local event = event(node, entry);
    if (event == null) {
      return null;
    }
    Input input =
        event instanceof Event.Deliver deliver
            ? world.channel(node, deliver.port()).items().get(deliver.position())
            : entry.input();
    Reaction reaction = actor.react(input);
    if (!agrees(node, entry, reaction.sends(), reaction.after())) {
      return null;
    }
    if (input instanceof Input.Receive receive
        && world.globals().budget().allows(Fault.DUPLICATE)) {
      arrived.putIfAbsent(entry.message(), receive.message());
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
    lost = lost.after(node, entry);
    done[node]++;
    explained++;
    return true;
  }

  private void takeInit(int node) {
    boolean unused = agrees(node, Objects.requireNonNull(next(node)), List.of(), world.actor(node));
  }

  /** Why a node can never have an input in its present state. */
  private @Nullable String objection(Actor actor, Input input) {
    if (input instanceof Input.Start) {
      if (actor.canStart()) {
        return null;
      } else if (configuration.isFailed(actor.node())) {
        return "the failed leader cannot start";
      }
      return configuration.spec().lateStarts()
          ? "a node starts at most once"
          : "a node can start only before any other input";
    } else if (actor.starting() == Actor.Starting.MUST) {
      return "the node must start first, as after a restart and under rounds";
    } else if (input instanceof Input.Timeout timeout) {
      return actor.timers().stream()
              .anyMatch(timer -> timer.armed() && timer.name().equals(timeout.name()))
          ? null
          : "the reference has no timer \"" + timeout.name() + "\" running here";
    }
    return input instanceof Input.Round && !configuration.spec().rounds()
        ? configuration.spec().name() + " has no rounds"
        : null;
  }

  private Event.@Nullable Local event(int node, LogLine entry) {
    Input input = entry.input();
    if (input instanceof Input.Start) {
      return new Event.Start(node);
    } else if (input instanceof Input.Timeout timeout) {
      return isBetweenRounds() ? new Event.Timeout(node, timeout.name()) : null;
    } else if (input instanceof Input.Round) {
      return hasTurn(node) && Rules.turn(world).get(0) instanceof Event.Round round ? round : null;
    }
    Channel channel = world.channel(node, entry.port());
    int due = configuration.spec().rounds() ? channel.due() : channel.size();
    boolean overtakes = !configuration.conditions().fifo() && input instanceof Input.Receive;
    for (int position = 0; position < due && hasTurn(node); position++) {
      Input item = channel.items().get(position);
      if (matches(item, entry) && (position == 0 || overtakes)) {
        return new Event.Deliver(node, entry.port(), position);
      } else if (!overtakes || item instanceof Input.Notice) {
        break;
      }
    }
    return null;
  }

  /** Always so for an algorithm without rounds. */
  boolean isBetweenRounds() {
    return world.globals().turn() == Globals.BETWEEN_ROUNDS;
  }

  boolean hasTurn(int node) {
    return !configuration.spec().rounds() || world.globals().turn() == node;
  }

  static boolean matches(Input item, LogLine entry) {
    if (item instanceof Input.Receive receive && entry.input() instanceof Input.Receive) {
      return Answer.sameValue(Wire.message(receive.message()), entry.message());
    }
    return item.equals(entry.input());
  }

  /** Applies a fault or begins a round, and says whether the logs bear that out so far. */
  boolean apply(Event event) {
    if (event instanceof Lose lose && world.globals().budget().allows(Fault.DUPLICATE)) {
      lost = lost.with(lose.node(), lose.port(), Objects.requireNonNull(Step.item(world, lose)));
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

  /** Whether a duplicate could give a node's next line: its message came before, or was lost. */
  boolean mayBeDuplicate(int node, LogLine entry) {
    return world.globals().budget().allows(Fault.DUPLICATE)
        && (entry.repeated() || lost.receivedBy(node, entry).isPresent());
  }

  /** Puts a copy of the message on a node's next line first on its link. */
  void duplicateFor(int node) {
    LogLine entry = Objects.requireNonNull(next(node));
    Channel channel = world.channel(node, entry.port());
    List<Input> items = new ArrayList<>(channel.items());
    items.add(
        0,
        lost.receivedBy(node, entry)
            .orElseGet(
                () ->
                    new Input.Receive(
                        entry.port(), Objects.requireNonNull(arrived.get(entry.message())))));
    List<Channel> channels = new ArrayList<>(world.site(node).channels());
    int due = configuration.spec().rounds() ? channel.due() + 1 : 0;
    channels.set(entry.port(), new Channel(items, channel.open(), due));
    List<Site> sites = new ArrayList<>(world.snapshot().sites());
    sites.set(node, new Site(world.actor(node), channels));
    Globals globals = world.globals();
    Budget left = globals.budget().less(Fault.DUPLICATE);
    world =
        World.of(
            configuration,
            new Snapshot(sites, new Globals(left, globals.turn(), globals.elected())));
  }
}
