package hustings.cli.report;

import static java.util.stream.Collectors.joining;

import hustings.model.network.Violation;
import hustings.verify.Result;
import hustings.verify.simulate.Run;
import hustings.verify.trace.Story;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A run and its verdict, for people. */
record RunReport(Run run, Result result) {
  private static final int MOST_LEADERS_SHOWN = 10;
  private static final int MOST_STEPS_SHOWN = 100;

  /** Telling a story keeps all its steps in memory. */
  private static final int LONGEST_STORY = 200_000;

  String text() {
    Violation violation = result.violation();
    List<String> lines = new ArrayList<>();
    lines.add(Reports.headline(result));
    lines.add("  scope:    " + result.scope());
    lines.add((run.components() == 1 ? "  leader:   " : "  leaders:  ") + leaders());
    lines.add("  steps:    " + number(run.steps()));
    lines.add("  messages: " + number(run.messages()) + kinds());
    if (!run.configuration().conditions().budget().isSpent()) {
      lines.add("  faults:   " + number(run.faults()));
    }
    run.witnesses()
        .forEach(
            (figure, count) ->
                lines.add((count > 0 ? "  seen:     " : "  not seen: ") + figure.things()));
    result.notes().forEach(note -> lines.add("  note:     " + note));
    if (result.reason() != null) {
      lines.add("  reason:   " + result.reason());
    }
    lines.replaceAll(Story::printable);
    Trace trace = result.trace();
    if (trace != null && violation != null) {
      lines.add("");
      lines.add(
          trace.events().size() > LONGEST_STORY
              ? Story.printable(violation.detail())
              : Story.tell(trace, MOST_STEPS_SHOWN));
    }
    return String.join("\n", lines);
  }

  private String leaders() {
    List<Long> leaders = run.leaders();
    String shown =
        leaders.stream().limit(MOST_LEADERS_SHOWN).map(this::leader).collect(joining(", "));
    return (leaders.isEmpty() ? "none" : shown)
        + (leaders.size() > MOST_LEADERS_SHOWN ? ", ..." : "")
        + (run.components() == 1 ? "" : "; " + number(run.components()) + " components");
  }

  private String leader(long id) {
    int node = run.configuration().nodeWithId(id);
    return id + (node < 0 ? "" : " at node " + run.configuration().topology().nodeName(node));
  }

  private String kinds() {
    return run.messages() == 0
        ? ""
        : run.messagesByKind().entrySet().stream()
            .map(kind -> number(kind.getValue()) + " " + kind.getKey())
            .collect(joining(", ", " (", ")"));
  }

  private static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }
}
