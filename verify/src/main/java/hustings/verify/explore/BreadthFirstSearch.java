package hustings.verify.explore;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Property;
import hustings.model.network.World;
import hustings.verify.Heap;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Reason;
import hustings.verify.WorkerPool;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Breadth-first search, in batches of two phases: threads expand states, and then each adds the
 * successors to its own parts of the visited set. A level is always finished before a violation or
 * a count ends the search, so the outcome does not depend on the number of threads.
 */
final class BreadthFirstSearch {
  private static final int BATCH_PER_PART = 1024;
  private static final int STATES_BETWEEN_CLOCK_READS = 64;
  private static final int LOOK_AHEAD = 16;

  final Tables tables;
  final Reductions reductions;
  Visited visited;

  long transitions;

  /** The levels whose states have all been expanded. */
  int expandedLevels;

  @Nullable FoundViolation finding;

  /** Why the search stopped short, if it did. */
  @Nullable Reason cutOff;

  /** Whether time or memory is gone, so that no more work should be done. */
  volatile boolean exhausted;

  /** Without a transition to the same or an earlier level, there is no cycle. */
  volatile boolean sawTransitionBack;

  /** Keeps the reads ahead from being optimised away. */
  long touched;

  private final Limits limits;
  final WorkerPool pool;

  /** The events from the initial state to one that the search began from. */
  final Function<World, List<Event>> wayToRoot;

  private long idle;
  private GrowingField growing;
  private final Expander[] workers;
  private final List<Cell<?>[]> firsts;
  private final Instant began = Instant.now();

  /** By part, the faults that are awake in each state of the level in hand, and of the next. */
  private long[][] awake = new long[Visited.PARTS][0];

  private long[][] awakeNext = new long[Visited.PARTS][0];

  /** A search from the initial state. */
  BreadthFirstSearch(
      Configuration configuration, Limits limits, WorkerPool pool, Durations durations) {
    this(
        new Tables(World.initial(configuration), durations),
        Roots.of(World.initial(configuration)),
        limits,
        pool,
        false);
  }

  /**
   * A search from several states.
   *
   * @param mergesCopies it is that of {@link MergedCopies}
   */
  BreadthFirstSearch(
      Tables tables, Roots roots, Limits limits, WorkerPool pool, boolean mergesCopies) {
    wayToRoot = roots.wayTo();
    this.limits = limits;
    this.pool = pool;
    this.tables = tables;
    Representatives kept = roots.representatives();
    firsts =
        roots.worlds().stream()
            .<Cell<?>[]>map(
                root -> kept == null ? tables.intern(root) : kept.kept(tables.intern(root)))
            .toList();
    reductions = new Reductions(tables, limits, mergesCopies, kept);
    workers = new Expander[pool.size()];
    begin();
  }

  private void begin() {
    visited = new Visited(new BitLayout(tables.sizes()));
    transitions = 0;
    idle = 0;
    expandedLevels = 0;
    sawTransitionBack = false;
    growing = new GrowingField(tables, limits.maxStates());
    Arrays.setAll(workers, worker -> expander());
    for (Cell<?>[] cells : firsts) {
      long[] packed = new long[visited.layout().words];
      long hash = 0;
      for (int slot = 0; slot < cells.length; slot++) {
        visited.layout().flip(packed, 0, slot, cells[slot].id);
        hash ^= cells[slot].hash;
      }
      visited.set(Visited.partOfHash(hash)).add(packed, 0, hash);
    }
  }

  /**
   * Searches until it is done, or until what it has seen makes it the wrong search to go on with.
   * Another call goes on from there.
   */
  void run(BooleanSupplier outdated) {
    while (finding == null && cutOff == null && !outdated.getAsBoolean() && visited.closeLevel()) {
      long before = visited.size();
      awake = awakeNext;
      awakeNext = new long[Visited.PARTS][0];
      expandLevel(expandedLevels);
      if (exhausted) {
        return;
      }
      expandedLevels++;
      long most = Math.min(limits.maxStates(), Visited.CAPACITY);
      if (visited.size() > most) {
        cutOff = tooMany(most);
      } else if (overflowed()) {
        String grew = " grew past " + queueLimit() + " messages, and may grow without bound";
        cutOff = Reason.of(tables.fullestLink() + grew);
      } else {
        cutOff = growing.find(visited.size());
      }
      if (finding == null
          && cutOff == null
          && reductions.revise(visited, (double) idle / transitions, visited.size() == before)) {
        begin();
      }
    }
  }

  /** One that gives each state the successors that this search gave it. */
  Expander expander() {
    return new Expander(tables, visited, reductions);
  }

  static Reason tooMany(long most) {
    return Reason.of(
        "there are more than " + most + " states; raise --max-states or narrow the scope",
        Reason.Limit.STATES);
  }

  boolean overflowed() {
    return tables.longestQueue() > queueLimit();
  }

  private int queueLimit() {
    return 64 + 4 * tables.nodes;
  }

  boolean witnessed(Property sometimes) {
    return Arrays.stream(workers)
        .anyMatch(worker -> !worker.review.unwitnessed.contains(sometimes));
  }

  private void expandLevel(int level) {
    for (int skip = 0; !exhausted; skip += BATCH_PER_PART) {
      long states = 0;
      for (int part = 0; part < Visited.PARTS; part++) {
        states += Math.max(0, batchEnd(level, part, skip) - visited.start(level, part) - skip);
      }
      if (states == 0) {
        return;
      }
      expandBatch(level, skip, states);
      if (!exhausted) {
        pool.forEach(Visited.PARTS, states, (worker, part) -> store(level, part));
        for (Expander worker : workers) {
          transitions += worker.transitions;
          idle += worker.idle;
        }
        limits
            .progress()
            .report(
                new Progress.Search(
                    "states", visited.size(), level, Duration.between(began, Instant.now())));
      }
      for (Expander worker : workers) {
        finding = worker.finding == null ? finding : FoundViolation.first(finding, worker.finding);
      }
      if (exhausted) {
        cutOff = Reason.OUT_OF_TIME;
      } else if (Heap.isNearlyFull() || visited.size() > Visited.CAPACITY) {
        cutOff = Reason.OUT_OF_MEMORY;
        exhausted = true;
      }
    }
  }

  private int batchEnd(int level, int part, int skip) {
    return Math.min(
        visited.start(level + 1, part), visited.start(level, part) + skip + BATCH_PER_PART);
  }

  private void expandBatch(int level, int skip, long states) {
    while (true) {
      for (Expander worker : workers) {
        worker.reset();
      }
      pool.forEach(
          Visited.PARTS,
          states,
          (worker, part) ->
              expand(
                  workers[worker],
                  level,
                  part,
                  visited.start(level, part) + skip,
                  batchEnd(level, part, skip)));
      int[] sizes = tables.sizes();
      if (visited.layout().fits(sizes)) {
        return;
      }
      visited.widen(new BitLayout(sizes));
    }
  }

  private void expand(Expander worker, int level, int part, int from, int to) {
    long[] faults = level == 0 || reductions.sleeping == null ? null : awake[part];
    int first = visited.start(level, part);
    for (int index = from; index < to; index++) {
      if ((index - from) % STATES_BETWEEN_CLOCK_READS == 0 && limits.isOutOfTime()) {
        exhausted = true;
        return;
      }
      worker.expand(
          Visited.name(part, index), faults == null ? SleepingFaults.ALL : faults[index - first]);
    }
  }

  private void store(int level, int part) {
    StateSet set = visited.set(part);
    boolean withFaults = reductions.sleeping != null;
    int stride = visited.layout().words + (withFaults ? 2 : 1);
    int first = visited.start(level + 1, part);
    int oldest = Integer.MAX_VALUE;
    long sum = 0;
    for (Expander worker : workers) {
      long[] buffer = worker.successors.buffer(part);
      int length = worker.successors.length(part);
      for (int group = 0; group < length; group += LOOK_AHEAD * stride) {
        int end = Math.min(length, group + LOOK_AHEAD * stride);
        for (int at = group; at < end; at += stride) {
          sum += set.touch(buffer[at]);
        }
        for (int at = group; at < end; at += stride) {
          int index = set.add(buffer, at + 1, buffer[at]);
          oldest = Math.min(oldest, index);
          if (withFaults && index >= first) {
            keepAwake(part, index - first, buffer[at + stride - 1]);
          }
        }
      }
    }
    touched = sum;
    if (oldest < first) {
      sawTransitionBack = true;
    }
  }

  /** Lets all other faults sleep in a state of the next level. */
  private void keepAwake(int part, int place, long woken) {
    int room = awakeNext[part].length;
    if (place == room) {
      awakeNext[part] = Arrays.copyOf(awakeNext[part], room + room / 2 + 8);
      Arrays.fill(awakeNext[part], room, awakeNext[part].length, SleepingFaults.ALL);
    }
    awakeNext[part][place] &= woken;
  }
}
