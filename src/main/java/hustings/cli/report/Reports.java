package hustings.cli.report;

import hustings.verify.Figure;
import hustings.verify.Result;
import hustings.verify.Scopes;
import hustings.verify.trace.Story;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A result for people. */
public final class Reports {
  private static final int MOST_STEPS_SHOWN = 200;

  private Reports() {}

  /** The verdict, and the property if one is broken. */
  public static String headline(Result result) {
    return result.verdict().label() + (result.property() == null ? "" : ": " + result.property());
  }

  public static String text(Result result) {
    List<String> lines = new ArrayList<>(List.of(headline(result)));
    lines.add("  scope:  " + result.scope());
    lines.addAll(figures(result));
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

  /** The engine's line, such as {@code explore (489 states)}, and a line for each thing tried. */
  private static List<String> figures(Result result) {
    List<String> inline = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    result
        .counts()
        .forEach(
            (figure, count) -> {
              String things = words(figure.things());
              String number = String.format(Locale.ROOT, "%,d", count);
              String counted =
                  number
                      + " "
                      + (count == 1 ? things.replaceAll("ies$", "y").replaceAll("s$", "") : things);
              String text =
                  switch (figure.kind()) {
                    case WITNESS -> figure.things() + (count > 0 ? " was seen" : " was not seen");
                    case TOTAL -> counted;
                    case MAXIMUM -> "at most " + counted;
                    case COVERAGE ->
                        "  %-7s %7s with %s"
                            .formatted(lines.isEmpty() ? "tried:" : "", number, things);
                  };
              (figure.kind() == Figure.Kind.COVERAGE ? lines : inline).add(text);
            });
    lines.add(
        0,
        "  engine: "
            + result.engine()
            + (inline.isEmpty() ? "" : " (" + String.join(", ", inline) + ")"));
    return lines;
  }

  private static String words(String camelCase) {
    return camelCase.replaceAll("([A-Z]|\\d+)", " $1").toLowerCase(Locale.ROOT).strip();
  }
}
