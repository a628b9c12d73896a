package hustings.verify.explore;

import hustings.model.network.Actor;
import hustings.model.network.Chance;
import hustings.model.network.Channel;
import hustings.model.network.Clock;
import hustings.model.network.Conditions;
import hustings.model.network.Event;
import hustings.model.network.FaultEvent;
import hustings.model.network.Globals;
import hustings.model.network.Input;
import hustings.model.network.Obligation;
import hustings.model.network.Outcome;
import hustings.model.network.Reaction;
import hustings.model.network.Rules;
import hustings.model.network.Storm;
import hustings.model.network.Timing;
import hustings.model.network.Violation;
import hustings.model.network.World;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's inner loop: judges a state and writes out its successors. Starts, deliveries and
 * time come from the tables. The rarer events, and every verdict, come straight from the shared
 * semantics.
 */
final class Expander {
  /** The label of a fault, an early timeout or the calm's beginning. */
  static final int STORM = -3;

  private static final int NO_END = -1;

  /** Takes the transitions of a state that has been expanded before. */
  interface EdgeSink {
    /**
     * Takes one.
     *
     * @param label the obligation that it meets, by {@link Tables#label}; or {@link #STORM}
     * @param sameEvent it differs from the one before only in its coins and draws
     * @param renaming the permutation that takes where it leads to the target
     */
    void edge(int target, int label, boolean sameEvent, int renaming);
  }

  final Unpacked state;
  final Successors successors;

  final StateReview review;

  /** Since the last {@link #reset}. */
  long transitions;

  /** Those of them in which a message changed nothing at its node and caused no other. */
  long idle;

  @Nullable FoundViolation finding;

  private final Tables tables;
  private final Visited visited;
  private final Reductions reductions;
  private final @Nullable PersistentSets persistent;
  private final @Nullable SleepingFaults sleeping;
  private final @Nullable IgnoredMessages ignored;

  private final NextState next;

  /** The channels that the step in hand has changed, while it looks for ignored messages. */
  private final @Nullable ChannelCell[] changed;

  private final int[] firstEnd;
  private final boolean mergesCopies;
  private final boolean rounds;

  private final boolean lossy;
  private final boolean followsLeftOut;
  private final long lastTerm;
  private final Timing timing;
  private @Nullable EdgeSink sink;

  private long woken = SleepingFaults.ALL;
  private int name;
  private int label;
  private boolean sameEvent;
  private boolean storm;
  private boolean ignoring;

  /** Whether an outcome needs a closer look than its violation, in the state in hand. */
  private boolean particular;

  private @Nullable LuckyCoins lucky;

  /** Whether to keep the event of the transition that a sink is hearing of. */
  boolean namesEvents;

  @Nullable Event lastEvent;

  Expander(Tables tables, Visited visited, Reductions reductions) {
    this.tables = tables;
    this.visited = visited;
    persistent = reductions.persistentSets();
    sleeping = reductions.sleeping;
    mergesCopies = reductions.mergesCopies;
    ignored = reductions.ignored;
    this.reductions = reductions;
    changed = new ChannelCell[tables.ends];
    firstEnd = new int[tables.nodes + 1];
    for (int node = 0; node < tables.nodes; node++) {
      firstEnd[node + 1] = firstEnd[node] + tables.configuration.topology().ports(node);
    }
    successors = new Successors(sleeping != null);

    rounds = tables.configuration.spec().rounds();

    review = new StateReview(tables, reductions.representatives);
    Conditions conditions = tables.configuration.conditions();
    lossy = conditions.lossy();
    followsLeftOut = tables.configuration.properties().anyDeclared();
    lastTerm = conditions.terms().last();
    timing = conditions.timing();
    state = new Unpacked(tables, visited.layout());
    next = new NextState(state, reductions.representatives);
  }

  /** Forgets the successors so far, and catches up with the tables and the layout. */
  void reset() {
    successors.clear();
    transitions = 0;
    idle = 0;
    state.refresh(visited.layout());
    next.refresh();
  }

  void expand(int stateName) {
    expand(stateName, SleepingFaults.ALL);
  }

  /** Judges and expands a state that is new, in which only some faults are awake. */
  void expand(int stateName, long awake) {
    expand(stateName, null, true, awake);
  }

  /** Expands a state again. */
  void expand(int stateName, EdgeSink edges, boolean withFaults) {
    expand(stateName, edges, withFaults, SleepingFaults.ALL);
  }

  private void expand(int stateName, @Nullable EdgeSink edges, boolean withFaults, long awake) {
    name = stateName;
    ignoring = reductions.deliversIgnored(stateName);
    sink = edges;
    state.load(visited, stateName);
    next.loaded();
    boolean silent = isSilent();
    boolean mustStart = false;

    boolean timers = false;
    boolean doubtful = false;
    long term = 0;
    ActorCell holder = null;
    for (ActorCell actor : state.actors) {
      term = Math.max(term, actor.term);
      mustStart |= actor.mustStart;

      timers |= actor.hasTimers;
      if (actor.hasLeader) {
        doubtful |= actor.doubtful || (holder != null && holder.leader != actor.leader);
        holder = actor;
      }
    }
    Globals globals = state.globals.value;
    Globals.Phase phase = globals.phase();
    storm = phase.storm();
    lucky = tables.lucky != null && tables.lucky.play(state.actors) ? tables.lucky : null;
    particular = edges != null || storm || lucky != null || sleeping != null;
    FoundViolation wrong =
        edges == null ? review.judge(name, state, silent && !timers, doubtful) : null;
    if (wrong != null) {
      finding = FoundViolation.first(finding, wrong);
      return;
    }
    if (mustStart
        || rounds
        || phase.lateFor() >= 0
        || (!storm && term > lastTerm)
        || (!phase.leftOut().isEmpty() && !followsLeftOut)) {
      World world = state.world();
      takeEach(world, Rules.events(world));
      return;
    }
    boolean faultsLeft = globals.allowsFaults();
    boolean early = state.actors[0].value.early();

    long nodes =
        persistent == null || faultsLeft || storm || early
            ? PersistentSets.EVERYONE
            : persistent.choose(state);
    takeStartsAndDeliveries(nodes);
    if (timers) {
      takeTime(nodes, !silent || Clock.isOpen(globals));
    }
    if (withFaults && (storm || (timers && early))) {
      World world = state.world();
      takeEach(world, Storm.searchEnds(world) ? List.of(new Event.Calm()) : List.of());
    }
    if (faultsLeft && withFaults && awake != 0) {
      World world = state.world();
      List<FaultEvent> faults = Rules.faults(world);
      faults.removeIf(fault -> sleeping != null && !sleeping.isAwake(fault, awake));
      takeEach(world, faults);
    }
  }

  private boolean isSilent() {
    for (int end : state.activeEnds()) {
      if (state.channels[end].owed > 0) {
        return false;
      }
    }
    return true;
  }

  /** A shift wraps round, so {@link PersistentSets#EVERYONE} serves for any number of nodes. */
  private void takeStartsAndDeliveries(long nodes) {
    ActorCell[] actors = state.actors;
    for (int node = 0; node < actors.length; node++) {
      if (actors[node].canStart && (nodes >>> node & 1) != 0) {
        take(node, Tables.START, NO_END, null);
      }
    }
    for (int end : state.activeEnds()) {
      ChannelCell channel = state.channels[end];
      int node = tables.nodeAtEnd[end];
      if (channel.size > 0 && (nodes >>> node & 1) != 0 && state.actors[node].live) {
        for (ChannelCell.Delivery delivery = tables.deliveries(end, channel);
            delivery != null;
            delivery = delivery.other()) {
          take(node, delivery.input(), end, delivery);
          if (mergesCopies
              && channel.value.items().get(delivery.position()) instanceof Input.Receive) {
            take(
                node,
                delivery.input(),
                end,
                new ChannelCell.Delivery(delivery.position(), delivery.input(), channel, null));
          }
        }
      }
    }
  }

  /** The timeouts, and then time's passing, as {@link Clock} has them. */
  private void takeTime(long nodes, boolean eventful) {
    long limit = Long.MAX_VALUE;
    long soonest = Long.MAX_VALUE;
    boolean open = eventful;
    for (int node = 0; node < tables.nodes; node++) {
      ActorCell actor = state.actors[node];
      for (int index = 0; index < actor.timeouts.length && (nodes >>> node & 1) != 0; index++) {
        take(node, actor.timeouts[index], NO_END, null);
      }
      limit = Math.min(limit, actor.latest);
      soonest = Math.min(soonest, actor.earliest);
      open |= actor.canStart;
    }
    if (state.actors[0].value.early()) {
      return;
    }
    for (int end : state.activeEnds()) {
      ChannelCell channel = state.channels[end];
      limit = channel.owed == 0 ? limit : Math.min(limit, timing.longestFlight() - channel.oldest);
    }
    if (limit > 0) {
      elapse(Clock.next(timing.grid(), limit, soonest, open));
    }
  }

  private void elapse(long ticks) {
    begin();
    for (int node = 0; node < tables.nodes; node++) {
      ActorCell actor = state.actors[node];
      if (actor.hasTimers) {
        next.change(node, actor, reductions.elapsed(actor, ticks));
      }
    }
    for (int end : state.activeEnds()) {
      ChannelCell channel = state.channels[end];
      if (channel.owed > 0) {
        next.change(
            tables.nodes + end,
            channel,
            tables.channels.get(end).intern(channel.value.elapsed(ticks)));
      }
    }
    label = storm ? STORM : Obligation.TIME.node();
    lastEvent = namesEvents ? new Event.Elapse(ticks) : null;
    sameEvent = false;
    emit();
  }

  /** Gives a node an input, with every outcome of its coins. It is kept short to be inlined. */
  private void take(int node, int input, int end, ChannelCell.@Nullable Delivery delivery) {
    ActorCell actor = state.actors[node];
    HandlerResult first = reductions.answer(actor, input);
    for (HandlerResult answer = first; answer != null; answer = answer.other) {
      if ((particular || answer.violation != null)
          && !isTaken(node, input, end, delivery, first, answer)) {
        continue;
      }
      next.begin();
      if (delivery != null) {
        changeChannel(end, state.channels[end], delivery.rest());
        idle += answer.next == actor && answer.ends.length == 0 ? 1 : 0;
      }
      finish(node, answer, end, delivery == null ? null : delivery.rest());
    }
  }

  /** Whether the search follows an outcome; and if so, takes note of what it is. */
  private boolean isTaken(
      int node,
      int input,
      int end,
      ChannelCell.@Nullable Delivery delivery,
      HandlerResult first,
      HandlerResult answer) {
    if (sink != null && answer == first) {
      boolean early = state.actors[node].value.early() && delivery == null && input != Tables.START;
      label = early || storm ? STORM : tables.label(node, input);
      sameEvent = false;
    }
    if (storm && answer.raisesTermTooFar) {
      return false;
    } else if (answer.violation != null) {
      found(event(node, input, end, delivery).with(answer.choices), answer.violation);
      return false;
    } else if (namesEvents) {
      lastEvent = event(node, input, end, delivery).with(answer.choices);
    }
    woken =
        sleeping == null ? SleepingFaults.ALL : sleeping.wokenBy(state.actors, node, end, answer);
    return lucky == null || lucky.choose(node, first, answer);
  }

  private Event.Local event(int node, int input, int end, ChannelCell.@Nullable Delivery delivery) {
    if (delivery != null) {
      return new Event.Deliver(node, tables.port(end), delivery.position());
    }
    return tables.input(node, input) instanceof Input.Timeout timeout
        ? new Event.Timeout(node, timeout.name())
        : new Event.Start(node);
  }

  private void takeEach(World before, List<? extends Event> events) {
    for (Event first : events) {
      sameEvent = false;
      int outcomes = 0;
      for (Event event = first; event != null; ) {
        World after = before.copy();
        Outcome outcome = after.apply(event, Tables.CALLS, Chance.LOWEST);
        Reaction reaction = outcome.reaction();
        if (reaction != null) {
          tables.saw(reaction);
          int node = reaction.before().node();
          tables.requireFew(++outcomes, node);
          if (reductions.readAnswers()) {
            reductions.answer(state.actors[node], tables.number(node, reaction.input()));
          }
        }
        boolean admitted = reaction == null || Storm.admits(before.globals(), reaction);
        if (admitted && reaction != null && reaction.violation() != null) {
          found(outcome.event(), reaction.violation());
        } else if (admitted) {
          label = sink == null ? STORM : label(before, outcome);
          lastEvent = outcome.event();
          emitDifference(after);
        }
        event = outcome.alternative();
      }
    }
  }

  int label(World before, Outcome outcome) {
    if (outcome.event() instanceof Event.LeaveOut leave) {
      // A step within the calm, which begins no new one. No cycle has it, so any label will do.
      return tables.label(leave.node(), Tables.START);
    }
    Obligation met = Obligation.metBy(outcome);
    return met == null || Obligation.isStormy(before, outcome.event()) ? STORM : tables.label(met);
  }

  /** Applies an answer. On a loop, a node sends into the channel that it has just taken from. */
  private void finish(int node, HandlerResult answer, int takenFrom, @Nullable ChannelCell rest) {
    next.change(node, state.actors[node], answer.next);
    if (answer.lead != null) {
      next.change(
          tables.nodes + tables.ends,
          state.globals,
          tables.globalsValues.intern(state.globals.value.with(answer.lead)));
    }
    int lastEnd = NO_END;
    ChannelCell last = null;
    for (int index = 0; index < answer.ends.length; index++) {
      int end = answer.ends[index];
      if (last == null || end != lastEnd) {
        last = rest != null && end == takenFrom ? rest : state.channels[end];
        lastEnd = end;
      }
      ChannelCell longer =
          storm && lossy
              ? tables.pooled(end, last, answer.inputs[index])
              : tables.posted(end, last, answer.inputs[index]);
      longer = mergesCopies && longer.repeats() > last.repeats() ? last : longer;
      changeChannel(end, last, longer);
      last = longer;
    }
    if (ignoring && ignored != null) {
      deliverIgnored(ignored, node, answer);
    }
    emit();
  }

  private void changeChannel(int end, ChannelCell from, ChannelCell to) {
    next.change(tables.nodes + end, from, to);
    if (ignoring) {
      changed[end] = to;
    }
  }

  /** Looks in the channels to the node that has moved, and in those that it has sent into. */
  private void deliverIgnored(IgnoredMessages messages, int node, HandlerResult answer) {
    for (int end = firstEnd[node]; end < firstEnd[node + 1]; end++) {
      ChannelCell channel = Objects.requireNonNullElse(changed[end], state.channels[end]);
      changed[end] = null;
      next.change(tables.nodes + end, channel, messages.rest(end, channel, answer.next));
    }
    for (int end : answer.ends) {
      ChannelCell channel = changed[end];
      changed[end] = null;
      if (channel != null) {
        next.change(
            tables.nodes + end,
            channel,
            messages.rest(end, channel, state.actors[tables.nodeAtEnd[end]]));
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // Identity only saves looking up the untouched parts.
  private void emitDifference(World after) {
    begin();
    for (int node = 0; node < tables.nodes; node++) {
      Actor actor = after.actor(node);
      if (actor != state.actors[node].value) {
        ActorCell cell = tables.actors.get(node).intern(actor);
        reductions.saw(Objects.requireNonNull(lastEvent), state, cell);
        next.change(node, state.actors[node], cell);
      }
    }
    for (int end = 0; end < tables.ends; end++) {
      Channel channel = after.channel(tables.nodeAtEnd[end], tables.port(end));
      if (channel != state.channels[end].value) {
        next.change(
            tables.nodes + end, state.channels[end], tables.channels.get(end).intern(channel));
      }
    }
    if (after.globals() != state.globals.value) {
      next.change(
          tables.nodes + tables.ends, state.globals, tables.globalsValues.intern(after.globals()));
    }
    emit();
  }

  private void begin() {
    next.begin();
    woken = SleepingFaults.ALL;
  }

  private void emit() {
    int renaming = next.rename();
    EdgeSink edges = sink;
    if (edges == null) {
      boolean moved = renaming != Automorphisms.IDENTITY && woken != SleepingFaults.ALL;
      successors.add(next.packed, next.hash, moved ? reductions.renamed(woken, renaming) : woken);
      transitions++;
      return;
    }
    int part = Visited.partOfHash(next.hash);
    int index = visited.set(part).find(next.packed, 0, next.hash);
    if (index == StateSet.ABSENT && sleeping != null && label == STORM) {
      return;
    } else if (index == StateSet.ABSENT) {
      throw new StateGraph.Unrepeatable();
    }
    edges.edge(Visited.name(part, index), label, sameEvent, renaming);
    sameEvent = true;
  }

  private void found(Event event, Violation violation) {
    finding =
        FoundViolation.first(
            finding, new FoundViolation(name, Automorphisms.IDENTITY, event, violation));
  }
}
