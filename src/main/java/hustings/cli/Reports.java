package hustings.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.network.Violation;
import hustings.verify.Json;
import hustings.verify.Result;
import hustings.verify.Scopes;
import hustings.verify.trace.Story;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A result for people and for scripts. */
public final class Reports {
  private static final int MOST_STEPS_SHOWN = 200;

  private Reports() {}

  public static String text(Result result) {
    Violation violation = result.violation();
    List<String> lines = new ArrayList<>();
    lines.add(
        result.verdict().label() + (violation == null ? "" : ": " + violation.property().label()));
    lines.add("  scope:  " + result.scope());
    lines.add(
        "  engine: "
            + result.engine()
            + (result.figures().isEmpty() ? "" : " (" + figures(result) + ")"));
    result.notes().forEach(note -> lines.add("  note:   " + note));
    String reason = result.reason();
    if (reason != null) {
      lines.add("  reason: " + reason.lines().findFirst().orElse(""));
      reason.lines().skip(1).forEach(line -> lines.add("          " + line));
    }
    lines.replaceAll(Story::printable);
    Trace trace = result.trace();
    if (trace != null) {
      lines.add("");
      lines.add(Story.printable("Counterexample: " + Scopes.describe(trace.configuration())));
      lines.add(Story.tell(trace, MOST_STEPS_SHOWN));
    }
    return String.join("\n", lines);
  }

  /** The figures in one line, such as {@code 489 states, 1,428 transitions}. */
  public static String figures(Result result) {
    return result.figures().entrySet().stream()
        .map(
            figure ->
                String.format(
                    Locale.ROOT,
                    "%,d %s",
                    figure.getValue(),
                    words(figure.getKey(), figure.getValue())))
        .collect(joining(", "));
  }

  private static String words(String camelCase, long count) {
    String words = camelCase.replaceAll("([A-Z])", " $1").toLowerCase(Locale.ROOT);
    return count == 1 ? words.replaceAll("ies$", "y").replaceAll("s$", "") : words;
  }

  public static ObjectNode json(Result result) {
    ObjectNode json = Json.object().put("verdict", result.verdict().label());
    json.put("engine", result.engine()).put("scope", result.scope());
    result.figures().forEach(json::put);
    if (!result.notes().isEmpty()) {
      result.notes().forEach(json.putArray("notes")::add);
    }
    if (result.reason() != null) {
      json.put("reason", result.reason());
    }
    Trace trace = result.trace();
    Violation violation = result.violation();
    if (trace != null && violation != null) {
      json.put("property", violation.property().label()).put("detail", violation.detail());
      json.put("topology", trace.configuration().topology().name());
      Arrays.stream(trace.configuration().ids()).forEach(json.putArray("ids")::add);
      json.put("traceLength", trace.events().size());
    }
    return json;
  }
}
