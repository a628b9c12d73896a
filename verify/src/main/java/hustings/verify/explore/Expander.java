package hustings.verify.explore;

import hustings.model.network.Actor;
import hustings.model.network.Channel;
import hustings.model.network.Event;
import hustings.model.network.Property;
import hustings.model.network.Reaction;
import hustings.model.network.Referee;
import hustings.model.network.Rules;
import hustings.model.network.Violation;
import hustings.model.network.World;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's inner loop: judges a state and writes out its successors. Starts and deliveries come
 * from the tables. The rarer events, and every verdict, come straight from the shared semantics.
 */
final class Expander {
  private static final int NO_END = -1;

  final Unpacked state;
  final Successors successors = new Successors();

  /** Since the last {@link #reset}. */
  long transitions;

  @Nullable FoundViolation finding;
  boolean sawElection;
  boolean sawTimers;

  private final Tables tables;
  private final Visited visited;
  private final @Nullable Reducer reducer;
  private final boolean rounds;
  private final boolean judgesLeaders;
  private final boolean judgesEveryState;
  private final boolean earlyTimeouts;
  private long[] next;
  private long nextHash;
  private int name;

  Expander(Tables tables, Visited visited, boolean reduce) {
    this.tables = tables;
    this.visited = visited;
    reducer = reduce ? new Reducer(tables.configuration) : null;
    rounds = tables.configuration.spec().rounds();
    judgesLeaders = tables.configuration.properties().anyAlways(Property.Reads.LEADERS);
    judgesEveryState = tables.configuration.properties().anyAlways(Property.Reads.STATES);
    earlyTimeouts = tables.configuration.conditions().earlyTimeouts();
    state = new Unpacked(tables, visited.layout());
    next = new long[visited.layout().words];
  }

  /** Forgets the successors so far, and catches up with the tables and the layout. */
  void reset() {
    successors.clear();
    transitions = 0;
    state.refresh(visited.layout());
    next = new long[visited.layout().words];
  }

  void expand(int stateName) {
    name = stateName;
    state.load(visited, stateName);
    boolean silent = isSilent();
    boolean mustStart = false;
    boolean awaited = false;
    boolean timers = false;
    boolean doubtful = false;
    ActorCell holder = null;
    for (ActorCell actor : state.actors) {
      mustStart |= actor.mustStart;
      awaited |= actor.willStart;
      timers |= actor.hasTimers;
      if (actor.hasLeader) {
        doubtful |= actor.doubtful || (holder != null && holder.leader != actor.leader);
        holder = actor;
      }
    }
    sawTimers |= timers;
    if ((silent || judgesEveryState || (doubtful && judgesLeaders)) && !passesReview()) {
      return;
    }
    if (mustStart || rounds || (awaited && hasTimersOnRecord())) {
      World world = state.world();
      takeEach(world, Rules.events(world));
      return;
    }
    boolean faultsLeft = !state.globals.value.budget().isSpent();
    // A loop is no violation while a start is awaited, so a reduced one could hide all else.
    takeStartsAndDeliveries(
        reducer == null || faultsLeft || awaited ? Reducer.EVERYONE : reducer.choose(state));
    if (faultsLeft || (timers && (silent || earlyTimeouts))) {
      World world = state.world();
      takeEach(world, Rules.timeouts(world));
      takeEach(world, Rules.faults(world));
    }
  }

  /** The last awaited start renews their beats, which the tables of one node cannot show. */
  private boolean hasTimersOnRecord() {
    for (ActorCell actor : state.actors) {
      if (!actor.value.timers().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private boolean isSilent() {
    for (int end : state.activeEnds()) {
      if (state.channels[end].size > 0) {
        return false;
      }
    }
    return true;
  }

  private boolean passesReview() {
    World world = state.world();
    Violation violation = new Referee(world).review();
    if (violation != null) {
      found(null, violation);
    }
    sawElection = sawElection || Referee.hasElected(world);
    return violation == null;
  }

  /** A shift wraps round, so {@link Reducer#EVERYONE} serves for any number of nodes. */
  private void takeStartsAndDeliveries(long nodes) {
    ActorCell[] actors = state.actors;
    for (int node = 0; node < actors.length; node++) {
      if (actors[node].canStart && (nodes >>> node & 1) != 0) {
        HandlerResult answer = tables.answer(actors[node], Tables.START);
        if (answer.violation != null) {
          found(new Event.Start(node), answer.violation);
        } else {
          begin();
          finish(node, answer, NO_END, null);
        }
      }
    }
    for (int end : state.activeEnds()) {
      ChannelCell channel = state.channels[end];
      int node = tables.nodeAtEnd[end];
      if (channel.size > 0 && (nodes >>> node & 1) != 0) {
        deliver(node, end, channel);
      }
    }
  }

  private void deliver(int node, int end, ChannelCell channel) {
    for (ChannelCell.Delivery delivery = tables.deliveries(end, channel);
        delivery != null;
        delivery = delivery.other()) {
      HandlerResult answer = tables.answer(state.actors[node], delivery.input());
      if (answer.violation != null) {
        found(new Event.Deliver(node, tables.port(end), delivery.position()), answer.violation);
      } else {
        begin();
        change(tables.nodes + end, channel, delivery.rest());
        finish(node, answer, end, delivery.rest());
      }
    }
  }

  /** Applies an answer. On a loop, a node sends into the channel that it has just taken from. */
  private void finish(int node, HandlerResult answer, int takenFrom, @Nullable ChannelCell rest) {
    change(node, state.actors[node], answer.next);
    int lastEnd = NO_END;
    ChannelCell last = null;
    for (int index = 0; index < answer.ends.length; index++) {
      int end = answer.ends[index];
      if (last == null || end != lastEnd) {
        last = rest != null && end == takenFrom ? rest : state.channels[end];
        lastEnd = end;
      }
      ChannelCell longer = tables.posted(end, last, answer.inputs[index]);
      change(tables.nodes + end, last, longer);
      last = longer;
    }
    emit();
  }

  private void takeEach(World before, List<? extends Event> events) {
    for (Event event : events) {
      World after = before.copy();
      Reaction reaction = after.apply(event, Tables.CALLS).reaction();
      if (reaction != null && reaction.violation() != null) {
        found(event, reaction.violation());
      } else {
        emitDifference(after);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // Identity only saves looking up the untouched parts.
  private void emitDifference(World after) {
    begin();
    for (int node = 0; node < tables.nodes; node++) {
      Actor actor = after.actor(node);
      if (actor != state.actors[node].value) {
        change(node, state.actors[node], tables.actors.get(node).intern(actor));
      }
    }
    for (int end = 0; end < tables.ends; end++) {
      Channel channel = after.channel(tables.nodeAtEnd[end], tables.port(end));
      if (channel != state.channels[end].value) {
        change(tables.nodes + end, state.channels[end], tables.channels.get(end).intern(channel));
      }
    }
    if (after.globals() != state.globals.value) {
      change(
          tables.nodes + tables.ends, state.globals, tables.globalsValues.intern(after.globals()));
    }
    emit();
  }

  private void begin() {
    for (int word = 0; word < next.length; word++) {
      next[word] = state.packed[word];
    }
    nextHash = state.hash;
  }

  /** A number too wide for its field spoils the successor; the search then repacks and retries. */
  private void change(int slot, Cell<?> from, Cell<?> to) {
    state.layout.flip(next, 0, slot, from.id ^ to.id);
    nextHash ^= from.hash ^ to.hash;
  }

  private void emit() {
    successors.add(next, nextHash);
    transitions++;
  }

  private void found(@Nullable Event event, Violation violation) {
    finding = FoundViolation.first(finding, new FoundViolation(name, event, violation));
  }
}
