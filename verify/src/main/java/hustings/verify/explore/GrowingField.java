package hustings.verify.explore;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.network.Actor;
import hustings.verify.Reason;
import hustings.verify.json.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Notices a counter or a collection that makes the states endless, long before memory would. */
final class GrowingField {
  private static final int MOST_VALUES = 1000;
  private static final long MANY_STATES = 1_000_000;

  /** An allowance of more states than this is the user's word that the search does end. */
  private static final long USUAL_STATES = 2_000_000;

  private final Tables tables;
  private final long maxStates;
  private final List<Map<String, Set<JsonNode>>> numbers = new ArrayList<>();
  private final int[] read;
  private long extent;
  private String field = "";

  GrowingField(Tables tables, long maxStates) {
    this.tables = tables;
    this.maxStates = maxStates;
    read = new int[tables.nodes];
    IntStream.range(0, tables.nodes).forEach(node -> numbers.add(new HashMap<>()));
  }

  /** Why a search that has so many states should stop, if it should. */
  @Nullable Reason find(long states) {
    boolean trusted = maxStates != Long.MAX_VALUE && maxStates > USUAL_STATES;
    // Where several fields grow, each by itself, the states are many while the values are still
    // few.
    long most =
        4L * tables.nodes
            + (trusted
                ? Math.max(MOST_VALUES, maxStates / 100)
                : states > MANY_STATES ? 32 : MOST_VALUES);
    for (int node = 0; node < tables.nodes; node++) {
      Slot<Actor, ActorCell> slot = tables.actors.get(node);
      for (; slot.size() > most && read[node] < slot.size(); read[node]++) {
        measure(node, "", Wire.value(slot.cells()[read[node]].value.state()));
      }
    }
    return extent <= most
        ? null
        : Reason.of(
            field
                + " keeps growing, so the states may never end; bound it, or leave it out of the state. If it does end, allow more than "
                + USUAL_STATES
                + " states with --max-states");
  }

  private void measure(int node, String path, JsonNode value) {
    long size = value.isTextual() ? value.textValue().length() / 16 : value.size();
    if (value.isNumber()) {
      Set<JsonNode> seen = numbers.get(node).computeIfAbsent(path, key -> new HashSet<>());
      seen.add(value);
      size = seen.size();
    }
    String name =
        (path.isEmpty() ? "the state" : "the field " + path)
            + " of "
            + tables.configuration.describe(node);
    if (size > extent || (size == extent && name.compareTo(field) < 0)) {
      extent = size;
      field = name;
    }
    value
        .properties()
        .forEach(
            entry ->
                measure(
                    node, (path.isEmpty() ? "" : path + ".") + entry.getKey(), entry.getValue()));
    for (int index = 0; value.isArray() && index < Math.min(value.size(), 16); index++) {
      measure(node, path + "[" + index + "]", value.get(index));
    }
  }
}
