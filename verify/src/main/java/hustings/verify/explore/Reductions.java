package hustings.verify.explore;

import hustings.model.network.Configuration;
import hustings.verify.Limits;
import hustings.verify.Reduction;
import hustings.verify.trace.ExternalAlgorithm;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The reductions of one search. What is sound depends on what the handlers do, which they do not
 * declare, so a search begins again when {@link #revise} says that it has assumed too much.
 */
final class Reductions {
  /** Looking for ignored messages each time that the states have grown so much costs little. */
  private static final int GROWTH = 4;

  final @Nullable SleepingFaults sleeping;

  /** Whether the search is that of {@link MergedCopies}. */
  final boolean mergesCopies;

  private final Tables tables;
  private final @Nullable IgnoredMessages ignored;
  private PersistentSets.@Nullable Demands demands;
  private boolean ignoring;
  private long nextLook = GROWTH;

  Reductions(Tables tables, Limits limits, boolean mergesCopies) {
    this.mergesCopies = mergesCopies;
    this.tables = tables;
    Configuration configuration = tables.configuration;
    // Rounds fix the order of events, and a quorum's game is played on every one of them.
    Limits usable =
        configuration.spec().rounds() || configuration.spec().quorum()
            ? limits.unreduced()
            : limits;
    sleeping =
        usable.uses(Reduction.SLEEPING_FAULTS) && SleepingFaults.appliesTo(configuration)
            ? new SleepingFaults(configuration)
            : null;
    ignored = usable.uses(Reduction.IGNORED_MESSAGES) ? new IgnoredMessages(tables) : null;
    demands =
        usable.uses(Reduction.PERSISTENT_SETS) && PersistentSets.appliesTo(configuration)
            ? PersistentSets.Demands.of(tables)
            : null;
  }

  boolean any() {
    return sleeping != null || ignoring || putsOffEvents();
  }

  /** If so, a cycle in which no time passes may put one off for ever. */
  boolean putsOffEvents() {
    return demands != null;
  }

  /** One for each thread. */
  @Nullable PersistentSets persistentSets() {
    return demands == null ? null : new PersistentSets(tables, demands);
  }

  @Nullable IgnoredMessages ignored() {
    return ignoring ? ignored : null;
  }

  /**
   * Catches up with the handlers after a level, and says whether the search must begin again.
   *
   * @param complete there is no further level
   */
  boolean revise(long states, boolean complete) {
    PersistentSets.Demands before = demands;
    demands = before == null ? null : PersistentSets.Demands.of(tables);
    boolean again = !Objects.equals(before, demands);
    if (ignored != null && (complete ? ignoring : states >= nextLook)) {
      nextLook = GROWTH * states;
      boolean wrong = ignored.findHeeded();
      again |= ignoring ? wrong : ignored.any();
      ignoring = ignored.any();
    }
    return again;
  }

  /** One in which a program is not blamed for what no execution may ask of it. */
  static Configuration lenient(Configuration given) {
    return given.algorithm() instanceof ExternalAlgorithm<?, ?> program
        ? given.with(program.lenient())
        : given;
  }
}
