package hustings.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.network.Violation;
import hustings.verify.Result;
import hustings.verify.Scopes;
import hustings.verify.Verdict;
import hustings.verify.json.Json;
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

  /** The verdict, and the property if one is broken. */
  public static String headline(Result result) {
    Violation violation = result.violation();
    return result.verdict().label()
        + (violation == null || result.verdict() == Verdict.BROKEN
            ? ""
            : ": " + violation.property().label());
  }

  public static String text(Result result) {
    List<String> lines = new ArrayList<>(List.of(headline(result)));
    lines.add("  scope:  " + result.scope());
    lines.add(
        "  engine: "
            + result.engine()
            + (result.figures().isEmpty() ? "" : " (" + figures(result) + ")"));
    lines.addAll(statistics(result));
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
  private static String figures(Result result) {
    return result.figures().entrySet().stream()
        .filter(figure -> !isStatistic(figure.getKey()))
        .map(figure -> figure(figure.getKey(), figure.getValue()))
        .collect(joining(", "));
  }

  private static String figure(String name, long count) {
    String things = words(name.replaceFirst("^max", ""));
    return String.format(
        Locale.ROOT,
        "%s%,d %s",
        name.startsWith("max") ? "at most " : "",
        count,
        count == 1 ? things.replaceAll("ies$", "y").replaceAll("s$", "") : things);
  }

  /** Such as {@code withSeveralStarters}: how many tries exercised something. */
  private static boolean isStatistic(String name) {
    return name.startsWith("with");
  }

  private static List<String> statistics(Result result) {
    List<String> lines = new ArrayList<>();
    result
        .figures()
        .forEach(
            (name, count) -> {
              if (isStatistic(name)) {
                lines.add(
                    String.format(
                        Locale.ROOT,
                        "  %-7s %,7d %s",
                        lines.isEmpty() ? "tried:" : "",
                        count,
                        words(name)));
              }
            });
    return lines;
  }

  private static String words(String camelCase) {
    return camelCase.replaceAll("([A-Z]|\\d+)", " $1").toLowerCase(Locale.ROOT).strip();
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
      if (result.verdict() != Verdict.BROKEN) {
        json.put("property", violation.property().label()).put("detail", violation.detail());
      }
      json.put("topology", trace.configuration().topology().name());
      Arrays.stream(trace.configuration().ids()).forEach(json.putArray("ids")::add);
      json.put("traceLength", trace.events().size());
    }
    return json;
  }
}
