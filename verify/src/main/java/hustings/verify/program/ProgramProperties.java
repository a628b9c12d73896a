package hustings.verify.program;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Nodes;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.program.ProgramState.ProgramNode;
import hustings.verify.trace.Situation;
import hustings.verify.trace.SpecJson;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The properties that a program declares. It is asked about each situation once. */
final class ProgramProperties {
  private static final int MOST_KEPT = 200_000;

  private record Asked(
      String name, Map<String, Long> parameters, Situation<ProgramState> situation) {}

  private final ReplyCache replies;
  private final Set<String> parameters;
  private final ProgramNode some;
  private final Map<Asked, Boolean> known = new ConcurrentHashMap<>();

  private ProgramProperties(ReplyCache replies, Spec spec, ProgramNode some) {
    this.replies = replies;
    this.some = some;
    parameters = spec.parameters().keySet();
  }

  /** Those in a node's reply to {@code init}. */
  static List<Requirement<ProgramState>> declaredBy(
      ProgramNode node, Spec spec, ReplyCache replies) {
    ProgramProperties asker = new ProgramProperties(replies, spec, node);
    return SpecJson.properties(Wire.value(node.initReply.declares())).entrySet().stream()
        .map(
            entry ->
                new Requirement<ProgramState>(
                    entry.getKey(), entry.getValue(), nodes -> asker.holds(entry.getKey(), nodes)))
        .toList();
  }

  private boolean holds(String name, Nodes<ProgramState> nodes) {
    Map<String, Long> values = new TreeMap<>();
    parameters.forEach(parameter -> values.put(parameter, nodes.parameter(parameter)));
    Asked asked = new Asked(name, values, Situation.of(nodes));
    Boolean holds = known.get(asked);
    if (holds == null) {
      holds = replies.holds(toJson(asked), some);
      if (known.size() >= MOST_KEPT) {
        known.clear();
      }
      known.put(asked, holds);
    }
    return holds;
  }

  private static ObjectNode toJson(Asked asked) {
    ObjectNode json = Json.object().put("type", "property").put("name", asked.name());
    json.set("parameters", Wire.value(asked.parameters()));
    ArrayNode nodes = json.putArray("nodes");
    Situation<ProgramState> seen = asked.situation();
    for (int node = 0; node < seen.ids().size(); node++) {
      ProgramState state = seen.states().get(node).orElse(null);
      ObjectNode item =
          nodes.addObject().put("id", seen.ids().get(node)).put("live", state != null);
      item.set("leader", state == null ? null : Wire.value(state.leader()));
      item.put("candidate", state != null && state.candidate());
      item.put("term", state == null ? 0 : state.term());
      item.set("state", state == null ? null : state.view());
      item.set("reaches", Wire.value(seen.reachedBy(node)));
    }
    return json;
  }
}
