package hustings.verify.explore;

import hustings.model.network.Actor;
import org.jspecify.annotations.Nullable;

/** A node's state, with its handlers' answers and what the inner loop asks of it. */
final class ActorCell extends Cell<Actor> {
  /** What it becomes after some ticks, and a link to what it becomes after others. */
  record Later(long ticks, ActorCell cell, @Nullable Later other) {}

  final boolean canStart;
  final boolean mustStart;

  final boolean hasTimers;
  final boolean live;
  final long term;
  final long earliest;
  final long latest;

  /** The input numbers of the timers that may fire. */
  final int[] timeouts;

  /** Whether it holds a leader that is judged before the network is quiet. */
  final boolean hasLeader;

  final long leader;

  /** Whether it holds a leader that is not known to be valid in every state. */
  final boolean doubtful;

  /** By input number, filled on first use. A reader that races a writer just misses. */
  @Nullable HandlerResult[] answers = new HandlerResult[0];

  /** Filled likewise. */
  @Nullable Later later;

  /** Filled likewise, by {@link Tables#untimed}. */
  int untimed = -1;

  ActorCell(Actor actor, int id, boolean doubtful, int[] timeouts) {
    super(actor, actor.node(), id);
    canStart = actor.canStart();
    mustStart = actor.starting() == Actor.Starting.MUST;

    hasTimers = !actor.timers().isEmpty();
    live = actor.isLive();
    term = actor.self().configuration().spec().hasTerms() ? actor.state().term() : 0;
    earliest = actor.earliest();
    latest = actor.latest();
    hasLeader = actor.state().leader().isPresent() && !actor.inherited();
    leader = actor.state().leader().orElse(0);
    this.doubtful = doubtful;
    this.timeouts = timeouts;
  }
}
