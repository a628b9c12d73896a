package hustings.verify.explore;

import hustings.model.network.Actor;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.CutOffException;
import hustings.model.network.Input;
import hustings.model.network.Property;
import hustings.model.network.TimeGrid;
import hustings.model.network.World;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.WorkerPool;
import hustings.verify.trace.ExternalAlgorithm;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides a storm in which early timeouts fill the links without end. A link is searched as a set,
 * in which a message stands for one copy or more, so that a delivery may leave it there. That only
 * adds executions, so it can show that all holds and never that something is violated.
 *
 * <p>A message that stays for ever would stop time, which no real one does. So termination is shown
 * from the handlers' answers, and only the loops in which time passes are judged.
 */
final class MergedCopies {
  static final String NOTE =
      "early timeouts pile up copies of a message, so links were searched as sets of messages, which only adds executions";

  /** So many copies, this soon, are taken for a sign that there is no end to them. */
  private static final int MANY_COPIES = 4;

  private static final long SOON = 50_000;

  private final Configuration configuration;
  private final Limits limits;
  private final WorkerPool pool;
  private final Durations durations;

  MergedCopies(Configuration configuration, Limits limits, WorkerPool pool) {
    this.configuration = configuration;
    this.limits = limits.unreduced();
    this.pool = pool;
    durations = new Durations(configuration.conditions().timing());
  }

  /** Copies that have been in flight for different times are not alike. */
  static boolean appliesTo(Configuration configuration) {
    Conditions conditions = configuration.conditions();
    return conditions.earlyTimeouts()
        && conditions.timing().delay() == 0
        && !conditions.lossy()
        && !configuration.spec().rounds()
        && !configuration.spec().quorum();
  }

  /**
   * Whether a brief search of the real links finds many copies on one, and no violation. It must
   * also witness each {@code sometimes}, which an added state cannot.
   */
  boolean isNeeded() {
    Limits brief = limits.withMaxStates(Math.min(SOON, limits.maxStates()));
    BreadthFirstSearch search = new BreadthFirstSearch(configuration, brief, pool, durations);
    BooleanSupplier enough =
        () -> sometimes().stream().allMatch(search::witnessed) && hasManyCopies(search.tables);
    search.run(enough);
    return search.finding == null && enough.getAsBoolean();
  }

  private List<Property> sometimes() {
    return configuration.properties().declared(Property.Kind.SOMETIMES);
  }

  private static boolean hasManyCopies(Tables tables) {
    return tables.channels.stream()
        .flatMap(slot -> Arrays.stream(slot.cells(), 0, slot.size()))
        .anyMatch(
            cell ->
                cell.size > MANY_COPIES
                    && cell.size - Set.copyOf(cell.value.items()).size() >= MANY_COPIES);
  }

  /** Null unless all holds. Only if it {@link #isNeeded}. */
  @Nullable Result result() {
    try {
      return search();
    } catch (CutOffException e) {
      // Perhaps only an added execution was too much.
      return null;
    }
  }

  private @Nullable Result search() {
    while (true) {
      TimeGrid grid = durations.grid(0);
      Conditions given = configuration.conditions();
      World initial =
          World.initial(
              ExternalAlgorithm.lenientIn(configuration)
                  .with(given.unordered().with(given.timing().with(grid))));
      Tables tables = new Tables(initial, durations);
      BreadthFirstSearch search =
          new BreadthFirstSearch(tables, Roots.of(initial), limits, pool, true);
      search.run(() -> !grid.equals(durations.grid(0)));
      if (search.finding != null || search.cutOff != null) {
        return null;
      } else if (grid.equals(durations.grid(0))) {
        return tables.sawElection() && isLive(search) && !limits.isOutOfTime()
            ? holds(search).withNotes(durations.notes(grid))
            : null;
      }
    }
  }

  private Result holds(BreadthFirstSearch search) {
    Result result =
        Result.holds(Explorer.NAME, configuration)
            .with(Figure.STATES, search.visited.size())
            .with("transitions", search.transitions)
            .withNote(NOTE);
    for (Property witnessed : sometimes()) {
      result = result.with(new Figure(Figure.Kind.WITNESS, witnessed.label()), 1);
    }
    return result;
  }

  private boolean isLive(BreadthFirstSearch search) {
    return !configuration.properties().anyLiveness()
        || (timeoutsRunOut(search.tables)
            && LocalTermination.proves(search.tables)
            && new Liveness(new SearchedCalm(search, limits), limits).settlesWhileTimePasses());
  }

  /** Whether, in the calm, only the passing of time gives a node more timers that may fire. */
  private static boolean timeoutsRunOut(Tables tables) {
    for (Slot<Actor, ActorCell> slot : tables.actors) {
      for (ActorCell cell : Arrays.copyOf(slot.cells(), slot.size())) {
        for (int input = 0; input < cell.answers.length && !cell.value.early(); input++) {
          for (HandlerResult answer = cell.answers[input]; answer != null; answer = answer.other) {
            int fired = tables.input(cell.value.node(), input) instanceof Input.Timeout ? 1 : 0;
            if (answer.next.timeouts.length + fired > cell.timeouts.length) {
              return false;
            }
          }
        }
      }
    }
    return true;
  }
}
