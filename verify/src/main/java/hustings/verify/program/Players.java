package hustings.verify.program;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The processes of one program. A process can only go forward, so one alone would replay a long
 * history for each new input. More are started as that begins to cost more than they do.
 */
final class Players {
  private static final int MOST = 16;
  static final int SHORT_REPLAY = 12;
  private static final int REPLAYED_FOR_A_PROCESS = 500;

  private final Program program;

  /** The one that was used longest ago comes first. */
  private final List<Player> all = new ArrayList<>();

  private long replayed;

  Players(Program program) {
    this.program = program;
    all.add(new Player(program));
  }

  /** The one to begin a node in. */
  Player idlest() {
    return use(all.get(0));
  }

  Player latest() {
    return all.get(all.size() - 1);
  }

  /** The one that gets to a state soonest. */
  Player nearest(ProgramState target) {
    Player nearest =
        Collections.min(all, Comparator.comparingInt(player -> player.distance(target)));
    if (nearest.distance(target) > Math.max(SHORT_REPLAY, target.route.length())
        && all.size() < MOST) {
      replayed += target.route.length();
      if (replayed > REPLAYED_FOR_A_PROCESS) {
        replayed = 0;
        nearest = new Player(program.copy());
      }
    }
    return use(nearest);
  }

  private Player use(Player player) {
    all.remove(player);
    all.add(player);
    return player;
  }

  /** Ends them all, making sure that none has a reply left over. */
  void hangUp() {
    all.forEach(Player::hangUp);
  }
}
