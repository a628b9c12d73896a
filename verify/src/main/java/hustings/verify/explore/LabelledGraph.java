package hustings.verify.explore;

import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.CutOffException;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Property;
import hustings.model.network.Reaction;
import hustings.model.network.Selection;
import hustings.model.network.TimeGrid;
import hustings.model.network.Violation;
import hustings.model.network.World;
import hustings.verify.Limits;
import hustings.verify.WorkerPool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Every execution of a configuration, unreduced and whatever properties it breaks, with what each
 * edge does. States are numbered breadth first, from the initial state, 0.
 *
 * @param configuration with the grid of moments that was searched
 * @param failure a handler that gave no answer, or two; there are then no rows
 */
public record LabelledGraph(
    Configuration configuration, List<Row> rows, @Nullable Violation failure) {
  /**
   * What an edge does. Equal moves are one object.
   *
   * @param node the node that reacts or goes; otherwise -1
   */
  public record Move(Event event, int node, @Nullable Reaction reaction) {}

  /** A state's edges. */
  @SuppressWarnings("ArrayRecordComponent") // For inner loops; rows are never compared.
  public record Row(Move[] moves, int[] targets) {}

  /** All that a move depends on, with the actor by the search's number. */
  private record Cause(Event event, @Nullable Input delivered, int actor) {}

  /** The graph; or none if it is beyond the limits. */
  public static Optional<LabelledGraph> of(Configuration configuration, Limits limits) {
    Conditions conditions = configuration.conditions();
    // Only cycles break termination, and they are not looked for.
    // With terms nothing is asked of the calm, which keeps it out: the bound on terms is the
    // storm's.
    Property idle = configuration.spec().hasTerms() ? Property.BOUND : Property.TERMINATION;
    Selection nothing = conditions.selection().judging(List.of(idle.label()));
    Durations durations = new Durations(conditions.timing());
    try (WorkerPool pool = new WorkerPool(1, 0)) {
      while (true) {
        TimeGrid grid = durations.exact();
        Conditions gridded = conditions.with(conditions.timing().with(grid));
        BreadthFirstSearch search =
            new BreadthFirstSearch(
                configuration.with(gridded.with(nothing)), limits.unreduced(), pool, durations);
        search.run(() -> !grid.equals(durations.exact()));
        if (search.finding != null) {
          return Optional.of(
              new LabelledGraph(configuration, List.of(), search.finding.violation()));
        } else if (search.cutOff != null) {
          return Optional.empty();
        } else if (grid.equals(durations.exact())) {
          return Optional.of(new LabelledGraph(configuration.with(gridded), rows(search), null));
        }
      }
    } catch (CutOffException e) {
      return Optional.empty();
    }
  }

  private static List<Row> rows(BreadthFirstSearch search) {
    Expander expander = search.expander();
    expander.namesEvents = true;
    // The initial state is the first in its part.
    List<Integer> names =
        new ArrayList<>(List.of(Visited.name(Visited.partOfHash(expander.state.hash), 0)));
    Map<Integer, Integer> numbers = new HashMap<>(Map.of(names.get(0), 0));
    Map<Cause, Move> known = new HashMap<>();
    List<Row> rows = new ArrayList<>();
    while (rows.size() < names.size()) {
      List<Move> moves = new ArrayList<>();
      IntStream.Builder targets = IntStream.builder();
      expander.expand(
          names.get(rows.size()),
          (target, label, sameEvent, renaming) -> {
            Event event = Objects.requireNonNull(expander.lastEvent);
            int actor =
                event instanceof Event.Local local ? expander.state.actors[local.node()].id : 0;
            Input delivered =
                event instanceof Event.Deliver deliver
                    ? expander
                        .state
                        .channels[
                        search.tables.configuration.topology().end(deliver.node(), deliver.port())]
                        .value
                        .items()
                        .get(deliver.position())
                    : null;
            moves.add(
                known.computeIfAbsent(
                    new Cause(event, delivered, actor),
                    unused -> move(expander.state.world(), event)));
            if (numbers.putIfAbsent(target, names.size()) == null) {
              names.add(target);
            }
            targets.add(Objects.requireNonNull(numbers.get(target)));
          },
          true);
      rows.add(new Row(moves.toArray(Move[]::new), targets.build().toArray()));
    }
    return rows;
  }

  private static Move move(World world, Event event) {
    Reaction reaction = world.apply(event).reaction();
    return new Move(event, reaction == null ? event.victim() : reaction.before().node(), reaction);
  }
}
