package hustings.verify.explore;

import hustings.model.network.Actor;
import hustings.model.network.Chance;
import hustings.model.network.Channel;
import hustings.model.network.Configuration;
import hustings.model.network.CutOffException;
import hustings.model.network.Electorate;
import hustings.model.network.Globals;
import hustings.model.network.Input;
import hustings.model.network.Obligation;
import hustings.model.network.Reaction;
import hustings.model.network.Send;
import hustings.model.network.Site;
import hustings.model.network.Snapshot;
import hustings.model.network.Timer;
import hustings.model.network.World;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what the shared semantics do to each part of a state, so that each handler is called
 * for each of its states and inputs only on first use. Safe for several threads.
 *
 * <p>The slots of a state are its nodes, then its channels by end, then the ledger.
 */
final class Tables {
  /** Every node's input number for a start. */
  static final int START = 0;

  /** Calling a handler twice catches one that is not deterministic. */
  static final int CALLS = 2;

  private static final int MOST_OUTCOMES = 10_000;

  /** Gives a handler's answer to an input, by its number. */
  interface Answers {
    HandlerResult answer(ActorCell cell, int input);
  }

  final Configuration configuration;
  final int nodes;
  final int ends;
  final int[] nodeAtEnd;
  final List<Slot<Actor, ActorCell>> actors = new ArrayList<>();
  final List<Slot<Channel, ChannelCell>> channels = new ArrayList<>();
  final Slot<Globals, Cell<Globals>> globalsValues;

  /** Set while a search follows only some outcomes of the coins. */
  @Nullable LuckyCoins lucky;

  private final List<Slot<Input, Cell<Input>>> inputs = new ArrayList<>();
  private final Slot<Actor, Cell<Actor>> untimed = plainSlot(0);
  private final Topology topology;
  private final Electorate electorate;
  private final boolean fifo;
  private final Durations durations;
  private volatile boolean sawTimers;
  private volatile boolean sawChance;
  private int longestQueue;
  private int endWithLongestQueue;

  Tables(World initial, Durations durations) {
    this.durations = durations;
    configuration = initial.configuration();
    topology = configuration.topology();
    nodes = topology.nodes();
    ends = topology.ends();
    nodeAtEnd = new int[ends];
    electorate = new Electorate(initial);
    fifo = configuration.conditions().fifo();
    for (int node = 0; node < nodes; node++) {
      actors.add(new Slot<>(new ActorCell[4], this::actorCell));
      inputs.add(plainSlot(node));
      inputs.get(node).intern(Input.START);
      for (int port = 0; port < topology.ports(node); port++) {
        int end = topology.end(node, port);
        nodeAtEnd[end] = node;
        channels.add(
            new Slot<>(new ChannelCell[4], (channel, id) -> channelCell(channel, end, id)));
      }
    }
    globalsValues = plainSlot(nodes + ends);
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // Java has no generic array creation.
  static <T> Slot<T, Cell<T>> plainSlot(int slot) {
    return new Slot<T, Cell<T>>(new Cell[4], (value, id) -> new Cell<>(value, slot, id));
  }

  private ActorCell actorCell(Actor actor, int id) {
    int[] timeouts = new int[actor.timers().size()];
    int count = 0;
    for (Timer timer : actor.timers()) {
      if (timer.mayFire()) {
        timeouts[count++] = inputs.get(actor.node()).intern(new Input.Timeout(timer.name())).id;
      }
    }
    return new ActorCell(actor, id, isDoubtful(actor), Arrays.copyOf(timeouts, count));
  }

  /** Takes note of the timers and coins of a call, on which the right way to search depends. */
  void saw(Reaction reaction) {
    if (!reaction.settings().isEmpty()) {
      sawTimers = true;
      durations.add(reaction.settings());
    }
    if (reaction.isRandom()) {
      sawChance = true;
    }
  }

  boolean sawTimers() {
    return sawTimers;
  }

  boolean sawChance() {
    return sawChance;
  }

  /** Whether some node has taken part in an election. */
  boolean sawElection() {
    return anyActor(Actor::engaged);
  }

  /** Whether some state has been in the calm. */
  boolean sawCalm() {
    return Arrays.stream(globalsValues.cells(), 0, globalsValues.size())
        .anyMatch(cell -> !cell.value.phase().storm());
  }

  /** Whether some node has led, in a term no higher than this. */
  boolean sawLeader(long term) {
    return anyActor(actor -> actor.leads() && actor.state().term() <= term);
  }

  private boolean anyActor(Predicate<Actor> test) {
    return actors.stream()
        .anyMatch(
            slot ->
                Arrays.stream(slot.cells(), 0, slot.size())
                    .anyMatch(cell -> test.test(cell.value)));
  }

  /** The number of each of a world's parts, by slot. */
  Cell<?>[] intern(World world) {
    Cell<?>[] cells = new Cell<?>[nodes + ends + 1];
    Arrays.setAll(
        cells,
        slot ->
            slot < nodes
                ? actors.get(slot).intern(world.actor(slot))
                : slot < nodes + ends
                    ? channels
                        .get(slot - nodes)
                        .intern(world.channel(nodeAtEnd[slot - nodes], port(slot - nodes)))
                    : globalsValues.intern(world.globals()));
    return cells;
  }

  /** A state, given by slot, as the shared semantics know it. */
  World world(Cell<?>[] cells) {
    List<Site> sites = new ArrayList<>(nodes);
    for (int node = 0; node < nodes; node++) {
      List<Channel> inbox = new ArrayList<>(topology.ports(node));
      for (int port = 0; port < topology.ports(node); port++) {
        inbox.add((Channel) cells[nodes + topology.end(node, port)].value);
      }
      sites.add(new Site((Actor) cells[node].value, inbox));
    }
    return World.of(configuration, new Snapshot(sites, (Globals) cells[nodes + ends].value));
  }

  /** The number that stands for an obligation on an edge. Those of no node keep their own. */
  int label(Obligation met) {
    return met.node() < 0 ? met.node() : label(met.node(), number(met.node(), met.input()));
  }

  int label(int node, int input) {
    return input * nodes + node;
  }

  ActorCell elapsed(ActorCell cell, long ticks) {
    ActorCell.Later known = cell.later;
    for (ActorCell.Later later = known; later != null; later = later.other()) {
      if (later.ticks() == ticks) {
        return later.cell();
      }
    }
    ActorCell next = actors.get(cell.value.node()).intern(cell.value.elapsed(ticks));
    cell.later = new ActorCell.Later(ticks, next, known);
    return next;
  }

  /** A number that cells share if they differ only in their timers. */
  int untimed(ActorCell cell) {
    int known = cell.untimed;
    if (known < 0) {
      known = untimed.intern(cell.value.withoutTimers()).id;
      cell.untimed = known;
    }
    return known;
  }

  /** Refuses a call whose outcomes are too many to try. */
  void requireFew(int outcomes, int node) {
    if (outcomes > MOST_OUTCOMES) {
      throw new CutOffException(
          "the coins and timer ranges of "
              + configuration.describe(node)
              + " have more than "
              + MOST_OUTCOMES
              + " outcomes for one input; choose among fewer, or run a campaign");
    }
  }

  private boolean isDoubtful(Actor actor) {
    OptionalLong leader = actor.state().leader();
    return leader.isPresent()
        && (configuration.conditions().budget().isStructural()
            || electorate.objection(actor.node(), leader.getAsLong()) != null);
  }

  private synchronized ChannelCell channelCell(Channel channel, int end, int id) {
    if (channel.size() > longestQueue) {
      longestQueue = channel.size();
      endWithLongestQueue = end;
    }
    return new ChannelCell(channel, nodes + end, id);
  }

  synchronized int longestQueue() {
    return longestQueue;
  }

  /** The link that has held the most, in words. */
  synchronized String fullestLink() {
    int node = nodeAtEnd[endWithLongestQueue];
    int sender = topology.neighbour(node, port(endWithLongestQueue));
    return "the link from "
        + configuration.describe(sender)
        + " to "
        + configuration.describe(node);
  }

  int port(int end) {
    return end - topology.end(nodeAtEnd[end], 0);
  }

  /** How many values each slot has taken. */
  int[] sizes() {
    int[] sizes = new int[nodes + ends + 1];
    Arrays.setAll(
        sizes,
        slot ->
            slot < nodes
                ? actors.get(slot).size()
                : slot < nodes + ends ? channels.get(slot - nodes).size() : globalsValues.size());
    return sizes;
  }

  HandlerResult answer(ActorCell cell, int input) {
    HandlerResult[] known = cell.answers;
    HandlerResult answer = input < known.length ? known[input] : null;
    return answer != null ? answer : ask(cell, input);
  }

  /** Locked, because the termination argument needs every answer to stay in the table. */
  private HandlerResult ask(ActorCell cell, int input) {
    synchronized (cell) {
      if (input >= cell.answers.length) {
        cell.answers = Arrays.copyOf(cell.answers, input + 4);
      }
      HandlerResult answer = cell.answers[input];
      if (answer == null) {
        int node = cell.value.node();
        List<Reaction> outcomes = new ArrayList<>(1);
        for (List<Long> choices = List.of(); choices != null; ) {
          Reaction reaction = cell.value.react(input(node, input), CALLS, choices, Chance.LOWEST);
          saw(reaction);
          outcomes.add(reaction);
          requireFew(outcomes.size(), node);
          choices = reaction.choices().next();
        }
        for (int index = outcomes.size() - 1; index >= 0; index--) {
          answer = number(node, outcomes.get(index), answer);
        }
        cell.answers[input] = answer;
      }
      return Objects.requireNonNull(answer);
    }
  }

  private HandlerResult number(int node, Reaction reaction, @Nullable HandlerResult other) {
    List<Send> sends = new ArrayList<>(reaction.sends());
    sends.sort(Comparator.comparingInt(Send::port));
    int[] toEnds = new int[sends.size()];
    int[] asInputs = new int[sends.size()];
    for (int index = 0; index < toEnds.length; index++) {
      Send send = sends.get(index);
      int receiver = topology.neighbour(node, send.port());
      int port = topology.farPort(node, send.port());
      toEnds[index] = topology.end(receiver, port);
      asInputs[index] = inputs.get(receiver).intern(new Input.Receive(port, send.message())).id;
    }
    return new HandlerResult(
        actors.get(node).intern(reaction.after()), toEnds, asInputs, reaction, other);
  }

  int number(int node, Input input) {
    return inputs.get(node).intern(input).id;
  }

  Input input(int node, int number) {
    return inputs.get(node).cells()[number].value;
  }

  /** What may arrive next from a channel that is not empty. */
  ChannelCell.Delivery deliveries(int end, ChannelCell cell) {
    ChannelCell.Delivery known = cell.deliveries;
    return known != null ? known : listDeliveries(end, cell);
  }

  private ChannelCell.Delivery listDeliveries(int end, ChannelCell cell) {
    ChannelCell.Delivery first = null;
    for (int position = cell.size - 1; position >= 0; position--) {
      if (cell.value.canDeliver(position, fifo)) {
        int input = inputs.get(nodeAtEnd[end]).intern(cell.value.items().get(position)).id;
        first =
            new ChannelCell.Delivery(
                position, input, channels.get(end).intern(cell.value.without(position)), first);
      }
    }
    cell.deliveries = first;
    return Objects.requireNonNull(first);
  }

  /** A channel of a lossy link, after a message is sent into it. */
  ChannelCell pooled(int end, ChannelCell cell, int input) {
    return channels
        .get(end)
        .intern(cell.value.pooled((Input.Receive) input(nodeAtEnd[end], input)));
  }

  ChannelCell posted(int end, ChannelCell cell, int input) {
    ChannelCell[] known = cell.posted;
    ChannelCell next = input < known.length ? known[input] : null;
    return next != null ? next : post(end, cell, input);
  }

  private ChannelCell post(int end, ChannelCell cell, int input) {
    Input.Receive message = (Input.Receive) input(nodeAtEnd[end], input);
    ChannelCell next = channels.get(end).intern(cell.value.posted(message, fifo));
    ChannelCell[] known = cell.posted;
    known = input < known.length ? known : Arrays.copyOf(known, input + 2);
    known[input] = next;
    cell.posted = known;
    return next;
  }
}
