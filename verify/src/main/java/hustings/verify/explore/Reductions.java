package hustings.verify.explore;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.FaultEvent;
import hustings.verify.Limits;
import hustings.verify.Reduction;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The reductions of one search. What is sound depends on what the handlers do, which they do not
 * declare, so a search begins again when {@link #revise} says that it has assumed too much.
 */
final class Reductions {
  /** Looking for ignored messages each time that the states have grown so much costs little. */
  private static final int GROWTH = 2;

  /** Where fewer of the steps are idle, looking at each message costs more than it saves. */
  private static final double LEAST_IDLE = 0.04;

  final @Nullable SleepingFaults sleeping;
  final @Nullable IgnoredMessages ignored;

  final @Nullable Representatives representatives;

  /** Whether the search is that of {@link MergedCopies}. */
  final boolean mergesCopies;

  private final Tables tables;

  private PersistentSets.@Nullable Demands demands;

  /** By part, the first state whose steps deliver ignored messages; null while none does. */
  private int @Nullable [] firstIgnoring;

  private long nextLook = GROWTH;

  Reductions(
      Tables tables,
      Limits limits,
      boolean mergesCopies,
      @Nullable Representatives representatives) {
    this.mergesCopies = mergesCopies;
    this.representatives = representatives;
    this.tables = tables;
    Configuration configuration = tables.configuration;
    // Rounds fix the order of events.
    Limits usable = configuration.spec().rounds() ? limits.unreduced() : limits;
    sleeping =
        usable.uses(Reduction.SLEEPING_FAULTS) && SleepingFaults.appliesTo(configuration)
            ? new SleepingFaults(configuration)
            : null;
    ignored =
        usable.uses(Reduction.IGNORED_MESSAGES) ? new IgnoredMessages(tables, this::answer) : null;
    demands =
        usable.uses(Reduction.PERSISTENT_SETS) && PersistentSets.appliesTo(configuration)
            ? PersistentSets.Demands.of(tables)
            : null;
  }

  boolean any() {
    return sleeping != null || firstIgnoring != null || putsOffEvents();
  }

  /** If so, a cycle in which no time passes may put one off for ever. */
  boolean putsOffEvents() {
    return demands != null;
  }

  /** One for each thread. */
  @Nullable PersistentSets persistentSets() {
    return demands == null ? null : new PersistentSets(tables, demands);
  }

  /** A handler's answer, checked for whatever symmetry is assumed. */
  HandlerResult answer(ActorCell cell, int input) {
    return representatives == null
        ? tables.answer(cell, input)
        : representatives.symmetry.answer(cell, input);
  }

  /** Whether a call that was made through the shared semantics must be in the tables too. */
  boolean readAnswers() {
    return representatives != null || ignored != null;
  }

  /** A node after some ticks. Ignored messages are offered to what its images become, too. */
  ActorCell elapsed(ActorCell cell, long ticks) {
    if (representatives != null && ignored != null) {
      for (ActorCell image : representatives.images.of(cell)) {
        tables.elapsed(image, ticks);
      }
    }
    return tables.elapsed(cell, ticks);
  }

  /** Takes note of what an event of the shared semantics has made of a node. */
  void saw(Event event, Unpacked before, ActorCell after) {
    ActorCell cell = before.actors[after.slot];
    if (event instanceof Event.Calm && ignored != null) {
      ignored.calmed(cell, after);
      for (int each = 1; representatives != null && each < representatives.group.size; each++) {
        ignored.calmed(
            representatives.images.of(cell, each), representatives.images.of(after, each));
      }
    } else if (event instanceof Event.Elapse elapse && ignored != null) {
      elapsed(cell, elapse.ticks());
    } else if (event instanceof FaultEvent fault && representatives != null) {
      Images images = representatives.images;
      representatives.symmetry.checkFault(
          fault, cell, after, each -> tables.world(images.of(before.cells(), each)));
    }
  }

  /** The images of some faults of {@link SleepingFaults}. */
  long renamed(long faults, int permutation) {
    return Objects.requireNonNull(sleeping)
        .renamed(faults, Objects.requireNonNull(representatives).group, permutation);
  }

  boolean deliversIgnored(int state) {
    return firstIgnoring != null && Visited.index(state) >= firstIgnoring[Visited.part(state)];
  }

  /**
   * Catches up with the handlers after a level, and says whether the search must begin again.
   *
   * @param idle the share of the steps so far that delivered a message to no effect
   * @param complete there is no further level
   */
  boolean revise(Visited visited, double idle, boolean complete) {
    PersistentSets.Demands before = demands;
    demands = before == null ? null : PersistentSets.Demands.of(tables);
    boolean again = !Objects.equals(before, demands);
    boolean due = visited.size() >= nextLook;
    nextLook = due ? GROWTH * visited.size() : nextLook;
    if (ignored != null
        && (firstIgnoring == null ? due && !complete && idle >= LEAST_IDLE : due || complete)) {
      again |= ignored.findHeeded() && firstIgnoring != null;
      if (firstIgnoring == null && ignored.any()) {
        firstIgnoring =
            IntStream.range(0, Visited.PARTS)
                .map(part -> visited.start(visited.levels(), part))
                .toArray();
      }
    }
    if (again) {
      firstIgnoring = null;
      nextLook = GROWTH;
    }
    return again;
  }
}
