package hustings.verify.sweep;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.InvalidInputException;
import hustings.verify.Figure;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Scope;
import hustings.verify.Verdict;
import hustings.verify.json.Fields;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.trace.Trace;
import hustings.verify.trace.TraceFile;
import hustings.verify.trace.TraceMigration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** One item's result as a line of a results file. */
final class ResultJson {
  private ResultJson() {}

  static ObjectNode write(long item, Result result) {
    ObjectNode json = Json.object().put("item", item).put("verdict", result.verdict().label());
    json.put("engine", result.engine()).put("scope", result.scope());
    result.figures().forEach(json.putObject("figures")::put);
    json.set("notes", Wire.value(result.notes()));
    if (result.reason() != null) {
      json.put("reason", result.reason());
    }
    Trace trace = result.trace();
    if (trace != null) {
      json.set("trace", TraceFile.toJson(trace));
    }
    return json;
  }

  /** Reads a result, replaying its trace. */
  static Result read(JsonNode json) {
    String label =
        Fields.choice(
            json,
            "verdict",
            Stream.of(Verdict.values()).map(Verdict::label).toArray(String[]::new));
    Verdict verdict = Verdict.valueOf(label.toUpperCase(Locale.ROOT));
    Map<Figure, Long> counts = new LinkedHashMap<>();
    JsonNode stored = json.path("figures");
    stored
        .fieldNames()
        .forEachRemaining(name -> counts.put(Figure.ofKey(name), Fields.count(stored, name)));
    JsonNode upgraded = TraceMigration.upgrade(json.path("trace"));
    Trace trace = verdict == Verdict.VIOLATED ? TraceFile.fromJson(upgraded) : null;
    String reason = json.path("reason").textValue();
    if (trace != null && trace.violation() == null) {
      if (json.path("trace").path("version").asInt() == TraceFile.VERSION) {
        throw new InvalidInputException("its trace does not end in a violation");
      }
      verdict = Verdict.INCONCLUSIVE;
      reason =
          "its version 1 trace broke "
              + upgraded.path("property").asText()
              + ", but breaks nothing now that timers run for ever and schedules are fair; check it again";
      trace = null;
    }
    return new Result(
            verdict,
            Fields.text(json, "engine"),
            new Scope(Fields.text(json, "scope"), counts.containsKey(Figure.SAMPLES)),
            counts,
            Fields.array(json, "notes").valueStream().map(JsonNode::asText).toList(),
            trace,
            reason == null ? null : Reason.of(reason))
        .withNotes(TraceMigration.notes(upgraded));
  }
}
