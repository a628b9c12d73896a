package hustings.verify.program;

import hustings.model.network.CutOffException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/**
 * The processes of one program, each lent to one thread at a time. One alone would keep threads
 * waiting and, since it can only go forward, replay a long history for each new input. More are
 * started as that begins to cost more than they do.
 */
final class Players {
  private static final int MOST_FOR_REPLAYS = 16;
  static final int SHORT_REPLAY = 12;
  private static final int REPLAYED_FOR_A_PROCESS = 500;
  private static final long NANOS_WAITED_FOR_A_PROCESS = 250_000_000;

  private final Program program;
  private final List<Player> all = new CopyOnWriteArrayList<>();

  /** The one that was used longest ago comes first. */
  private final List<Player> idle = new ArrayList<>();

  private long replayed;
  private long waited;

  /** The sole use of a process. */
  final class Lease implements AutoCloseable {
    final Player player;

    private Lease(Player player) {
      this.player = player;
      idle.remove(player);
    }

    @Override
    public void close() {
      synchronized (Players.this) {
        idle.add(player);
        Players.this.notifyAll();
      }
    }
  }

  Players(Program program) {
    this.program = program;
    add(program);
  }

  /** The one to begin a node in: one that is running, if any is. */
  synchronized Lease idlest() {
    awaitIdle();
    return new Lease(idle.stream().filter(Player::isPlaying).findFirst().orElse(idle.get(0)));
  }

  synchronized Lease latest() {
    awaitIdle();
    return new Lease(idle.get(idle.size() - 1));
  }

  /** The one that gets to a state soonest. */
  synchronized Lease nearest(ProgramState target) {
    awaitIdle();
    Player nearest =
        Collections.min(idle, Comparator.comparingInt(player -> player.distance(target)));
    if (nearest.distance(target) > Math.max(SHORT_REPLAY, target.route.length())
        && all.size() < MOST_FOR_REPLAYS) {
      replayed += target.route.length();
      if (replayed > REPLAYED_FOR_A_PROCESS) {
        replayed = 0;
        nearest = add(program.copy());
      }
    }
    return new Lease(nearest);
  }

  /** Ends them all, making sure that none has a reply left over. */
  void hangUp() {
    for (Player player : all) {
      try (Lease lease = await(player)) {
        lease.player.hangUp();
      }
    }
  }

  private synchronized Lease await(Player player) {
    while (!idle.contains(player)) {
      pause(NANOS_WAITED_FOR_A_PROCESS);
    }
    return new Lease(player);
  }

  private void awaitIdle() {
    // Nodes in this JVM share their classes, whose code may not be safe for threads.
    while (program.isInProcess() && idle.size() < all.size()) {
      pause(NANOS_WAITED_FOR_A_PROCESS);
    }
    while (idle.isEmpty()) {
      if (waited < NANOS_WAITED_FOR_A_PROCESS) {
        long paused = pause(NANOS_WAITED_FOR_A_PROCESS - waited);
        waited += paused;
      } else {
        waited = 0;
        add(program.copy());
      }
    }
  }

  /** Waits for a lease to end, for so long at most, and says how long that took. */
  private long pause(long nanos) {
    long began = System.nanoTime();
    try {
      TimeUnit.NANOSECONDS.timedWait(this, nanos);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CutOffException("Hustings was interrupted");
    }
    return System.nanoTime() - began;
  }

  private Player add(Program process) {
    Player player = new Player(process);
    all.add(player);
    idle.add(player);
    return player;
  }
}
