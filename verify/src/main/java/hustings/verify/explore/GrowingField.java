package hustings.verify.explore;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.network.Actor;
import hustings.verify.Reason;
import hustings.verify.json.Growth;
import hustings.verify.json.Wire;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Notices a counter or a collection that makes the states endless, long before memory would. */
final class GrowingField {
  private static final int MOST_VALUES = 1000;
  private static final long MANY_STATES = 1_000_000;

  /** An allowance of more states than this is the user's word that the search does end. */
  private static final long USUAL_STATES = 2_000_000;

  /** How many values or elements a field has had, and in which of its node's cells it got there. */
  private record Extent(long size, int node, int cell) {}

  private final Tables tables;
  private final long maxStates;
  private final Growth growth = new Growth();
  private final int[] read;

  /** For each level, how many values each node had taken by its end. */
  private final List<int[]> sizes = new ArrayList<>();

  private final Map<String, Extent> extents = new TreeMap<>();

  GrowingField(Tables tables, long maxStates) {
    this.tables = tables;
    this.maxStates = maxStates;
    read = new int[tables.nodes];
  }

  @Nullable Reason find(long states) {
    long most = mostValues(states);
    int[] now = new int[tables.nodes];
    sizes.add(now);
    for (int node = 0; node < tables.nodes; node++) {
      Slot<Actor, ActorCell> slot = tables.actors.get(node);
      now[node] = slot.size();
      for (; slot.size() > most && read[node] < slot.size(); read[node]++) {
        measure(node, Wire.value(slot.cells()[read[node]].value.state()));
      }
    }
    // A field that has gained nothing in the last quarter of the levels is only large.
    int[] earlier = sizes.get((sizes.size() - 1) * 3 / 4);
    return extents.entrySet().stream()
        .filter(
            field ->
                field.getValue().size > most
                    && field.getValue().cell >= earlier[field.getValue().node])
        .max(Comparator.comparingLong(field -> field.getValue().size))
        .map(
            field ->
                Reason.of(
                    field.getKey()
                        + " keeps growing, so the states may never end; bound it, or leave it out of the state. If it does end, allow more than "
                        + USUAL_STATES
                        + " states with --max-states"))
        .orElse(null);
  }

  private long mostValues(long states) {
    if (maxStates != Long.MAX_VALUE && maxStates > USUAL_STATES) {
      return 4L * tables.nodes + Math.max(MOST_VALUES, maxStates / 100);
    } else if (states <= MANY_STATES) {
      return 4L * tables.nodes + MOST_VALUES;
    }
    // Where several fields grow, each by itself, the states are many while the values are still
    // few. The phases of timers multiply them further.
    return tables.sawTimers() ? tables.nodes + 8 : 4L * tables.nodes + 32;
  }

  private void measure(int node, JsonNode state) {
    growth.measure(
        tables.configuration.describe(node),
        state,
        (field, size) ->
            extents.merge(
                field,
                new Extent(size, node, read[node]),
                (old, seen) -> seen.size > old.size ? seen : old));
  }
}
