package hustings.verify.generated;

import hustings.model.Networks;
import hustings.model.Winner;
import hustings.model.network.Input;
import hustings.verify.generated.Mutant.Note;
import hustings.verify.generated.Mutant.Note.Kind;
import hustings.verify.generated.Mutant.State;
import java.util.OptionalLong;

/**
 * The elections that mutants begin from. They are right on a reliable network, with few exceptions.
 */
enum Plan {
  /** Nodes wake each other, and the favourite announces itself as soon as it wakes. */
  FLOOD,
  /** The favourite waits to hear from one neighbour. */
  ANSWER,
  /** The favourite waits to hear from all its neighbours. */
  GATHER,
  /** Each node decides once it has heard from all its neighbours, and announces nothing. */
  EACH,
  /** Each node decides as it wakes. */
  AT_ONCE,
  /** Nodes pass on the best id so far. Under eventual leadership, they hold it as their leader. */
  RUMOUR;

  void draft(Move move, boolean sparesSender) {
    int except = sparesSender ? move.from() : Move.NO_PORT;
    if (this == RUMOUR) {
      rumour(move, except);
    } else if (move.received(Kind.DONE) && move.phase != State.DONE) {
      announce(move, move.note().id(), except);
    } else if (move.phase != State.DONE) {
      wake(move, this == FLOOD || this == AT_ONCE ? except : Move.NO_PORT);
      listen(move);
    }
  }

  private static void wake(Move move, int except) {
    if (move.phase == State.ASLEEP) {
      move.phase = State.AWAKE;
      move.candidate = move.input instanceof Input.Start;
      move.spread(new Note(Kind.WAKE, 0), except);
    }
  }

  private void listen(Move move) {
    boolean favoured = move.self.id() == move.favourite;
    if (move.received(Kind.WAKE) && (favoured || this == EACH)) {
      move.heard |= 1 << move.from();
    }
    int awaited = awaited(move);
    boolean ready =
        switch (this) {
          case ANSWER -> move.heard != 0 || awaited == 0;
          case GATHER, EACH -> (awaited & ~move.heard) == 0;
          default -> true;
        };
    if (ready && (this == EACH || this == AT_ONCE)) {
      move.decide(move.favourite);
    } else if (ready && favoured) {
      announce(move, move.favourite, Move.NO_PORT);
    }
  }

  /** The ports, as bits, on which a neighbour can be heard. */
  private static int awaited(Move move) {
    int ports = move.spec.networks() == Networks.ONE_WAY_RING ? 1 : move.self.ports();
    int awaited = 0;
    for (int port = 0; port < ports; port++) {
      awaited |= move.self.isUp(port) ? 1 << port : 0;
    }
    return awaited;
  }

  private static void announce(Move move, long leader, int except) {
    move.decide(leader);
    move.spread(new Note(Kind.DONE, leader), except);
  }

  private static void rumour(Move move, int except) {
    boolean stands =
        move.spec.winner() == Winner.MAX_STARTER
            ? move.input instanceof Input.Start
            : move.phase == State.ASLEEP;
    move.phase = Math.max(move.phase, State.AWAKE);
    boolean ownIsNews = stands && adopt(move, move.self.id());
    boolean heardNews = move.received(Kind.BEST) && adopt(move, move.note().id());
    if (ownIsNews || heardNews) {
      long best = move.best.getAsLong();
      move.spread(new Note(Kind.BEST, best), ownIsNews ? Move.NO_PORT : except);
      if (move.spec.eventual() || best == move.favourite) {
        move.decide(best);
      }
    }
  }

  private static boolean adopt(Move move, long id) {
    boolean better = move.best.isEmpty() || rank(move, id) > rank(move, move.best.getAsLong());
    move.best = better ? OptionalLong.of(id) : move.best;
    return better;
  }

  private static long rank(Move move, long id) {
    if (move.spec.winner() == Winner.ANY && id == move.favourite) {
      return Long.MAX_VALUE;
    }
    return move.spec.winner() == Winner.MIN ? -id : id;
  }
}
