package hustings.verify.conformance;

import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Outcome;
import hustings.model.network.Reaction;
import hustings.model.network.Rules;
import hustings.model.network.World;
import hustings.verify.Limits;
import hustings.verify.simulate.Move;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A difference, and an execution of the reference whose last event brings it about. */
record Witness(Difference difference, List<Event> events) {
  /** In events played and nodes set up. */
  private static final long MOST_SHRINKING = 300_000;

  /** From an execution that ends with the history's last input, or with a life's first. */
  static Witness of(Difference difference, List<Event> events) {
    NodeHistory history = difference.history();
    int end = events.size();
    while (history.reactions().isEmpty()
        && history.earlier() != null
        && events.get(end - 1).newcomer() != history.node()) {
      end--;
    }
    return new Witness(difference, events.subList(0, end));
  }

  /** A node whose opinion differs before anything has happened. */
  static @Nullable Witness atFirst(Configuration configuration, ReplyComparer comparer) {
    for (int node = 0; node < configuration.nodes(); node++) {
      Actor fresh = Actor.initial(configuration, node);
      if (fresh.isLive() && comparer.root(configuration, fresh).differs()) {
        return new Witness(
            comparer.confirm(new NodeHistory(configuration, fresh, List.of())), List.of());
      }
    }
    return null;
  }

  /** The difference with the fewest inputs in an execution, if it has one. */
  static @Nullable Witness in(
      Configuration configuration, List<Outcome> execution, ReplyComparer comparer) {
    Difference shortest = null;
    for (NodeHistory history : NodeHistory.in(configuration, execution)) {
      int inputs = history.reactions().size();
      Difference found =
          comparer.firstDifference(
              shortest == null ? history : history.upTo(Math.min(inputs, shortest.length())));
      if (found != null && (shortest == null || found.length() < shortest.length())) {
        shortest = found;
      }
    }
    return shortest == null ? null : cut(shortest, execution);
  }

  @SuppressWarnings("ReferenceEquality") // An equal reaction may come earlier in the execution.
  private static Witness cut(Difference difference, List<Outcome> execution) {
    List<Reaction> reactions = difference.history().reactions();
    int end = execution.size();
    // A node that differs before any input shows it as soon as it is fresh.
    while (!reactions.isEmpty()
        && execution.get(end - 1).reaction() != reactions.get(reactions.size() - 1)) {
      end--;
    }
    NodeHistory earlier = difference.history().earlier();
    if (reactions.isEmpty() && earlier != null) {
      while (execution.get(end - 1).reaction()
          != earlier.reactions().get(earlier.reactions().size() - 1)) {
        end--;
      }
      while (execution.get(end - 1).event().newcomer() != earlier.node()) {
        end++;
      }
    }
    return new Witness(difference, execution.subList(0, end).stream().map(Outcome::event).toList());
  }

  Trace trace() {
    return new Trace(
        difference.history().configuration(), events, Trace.NO_LOOP, difference.violation());
  }

  /** Leaves out runs of events, long ones first, for as long as the same node still differs. */
  Witness shrunk(ReplyComparer comparer, Limits limits) {
    Configuration configuration = difference.history().configuration();
    Witness best = this;
    List<Move> moves = moves();
    long work = 0;
    for (int width = Math.max(1, events.size() / 2); width > 0; width /= 2) {
      for (int end = moves.size() - 1; end > 0; end = Math.min(end - width, moves.size() - 1)) {
        work += moves.size() + configuration.nodes();
        if (work > MOST_SHRINKING || limits.isOutOfTime()) {
          return best;
        }
        List<Move> fewer = new ArrayList<>(moves);
        fewer.subList(Math.max(0, end - width), end).clear();
        Witness tried = best.replayed(fewer, comparer);
        if (tried != null) {
          best = tried;
          moves = best.moves();
        }
      }
    }
    return best;
  }

  private List<Move> moves() {
    World world = World.initial(difference.history().configuration());
    List<Move> moves = new ArrayList<>();
    for (Event event : events) {
      moves.add(Move.of(world, event));
      world.apply(event);
    }
    return moves;
  }

  /** Plays the moves that can still happen, and looks for a difference that is no longer. */
  private @Nullable Witness replayed(List<Move> moves, ReplyComparer comparer) {
    Configuration configuration = difference.history().configuration();
    World world = World.initial(configuration);
    List<Outcome> execution = new ArrayList<>();
    for (Move move : moves) {
      Event event = move.in(world, true);
      if (Rules.allows(world, event)) {
        execution.add(world.apply(event));
      }
    }
    for (NodeHistory history : NodeHistory.in(configuration, execution)) {
      Difference found =
          history.node() == difference.history().node()
              ? comparer.firstDifference(
                  history.upTo(Math.min(history.reactions().size(), difference.length())))
              : null;
      if (found != null && found.length() <= difference.length()) {
        return cut(found, execution);
      }
    }
    return null;
  }
}
