package hustings.cli.viewer;

import hustings.model.InvalidInputException;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Lose;
import hustings.model.network.Reaction;
import hustings.model.network.Violation;
import hustings.verify.json.Wire;
import hustings.verify.trace.Step;
import hustings.verify.trace.Story;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A short trace as a Mermaid sequence diagram. A message is drawn at the step where it arrives. */
final class Mermaid {
  private static final int MOST_EVENTS = 200;

  /** Mermaid refuses more, unless it is configured otherwise. */
  private static final int MOST_CHARACTERS = 50_000;

  private static final int NARROWEST_LABEL = 30;

  private final Configuration configuration;
  private final Story story;
  private final TreeSet<Integer> shown = new TreeSet<>();

  private final int widestLabel;

  private Mermaid(Configuration configuration, int widestLabel) {
    this.widestLabel = widestLabel;
    this.configuration = configuration;
    story = new Story(configuration);
  }

  static String of(Trace trace) {
    if (trace.events().size() > MOST_EVENTS) {
      throw new InvalidInputException(
          "--mermaid takes at most "
              + MOST_EVENTS
              + " events, and this trace has "
              + trace.events().size()
              + "; use --html");
    }
    Playback playback = Playback.of(trace, (step, world) -> {});
    for (int width = MOST_CHARACTERS; width >= NARROWEST_LABEL; width = width * 2 / 3) {
      String diagram = new Mermaid(trace.configuration(), width).diagram(playback);
      if (diagram.length() < MOST_CHARACTERS) {
        return diagram;
      }
    }
    throw new InvalidInputException(
        "this trace does not fit in Mermaid's " + MOST_CHARACTERS + " characters; use --html");
  }

  private String diagram(Playback playback) {
    Trace trace = playback.trace();
    Violation violation = trace.violation();
    shown.addAll(violation == null ? List.of() : violation.nodes());
    for (Step step : playback.steps()) {
      shown.addAll(step.event() instanceof Event.Local local ? List.of(local.node()) : List.of());
      step.outcome()
          .posted()
          .forEach(
              posted -> shown.addAll(List.of(posted.node(), sender(posted.node(), posted.port()))));
    }
    if (shown.isEmpty()) {
      shown.add(0);
    }
    List<String> lines = new ArrayList<>();
    shown.forEach(
        node -> lines.add("participant n" + node + " as " + text(configuration.describe(node))));
    for (int index = 0; index < playback.steps().size(); index++) {
      if (index == trace.loopStart()) {
        lines.add("loop for ever");
      }
      addStep((index + 1) + ". ", playback.steps().get(index), lines);
    }
    if (trace.loops()) {
      lines.add("end");
    }
    if (violation != null) {
      lines.add(overAll(violation.property().label() + " is violated: " + violation.detail()));
    }
    return "sequenceDiagram\n"
        + lines.stream().map(line -> "  " + line + "\n").collect(Collectors.joining());
  }

  private void addStep(String number, Step step, List<String> lines) {
    Event event = step.event();
    if (step.item() instanceof Input.Receive receive && event instanceof Event.Deliver deliver) {
      lines.add(
          arrow(deliver.node(), deliver.port(), "->>", number + Wire.text(receive.message())));
    } else if (step.item() instanceof Input.Receive receive && event instanceof Lose lose) {
      lines.add(
          arrow(
              lose.node(), lose.port(), "--x", number + Wire.text(receive.message()) + " is lost"));
    } else if (event instanceof Event.Local local) {
      lines.add(over(local.node(), number + story.headline(step)));
    } else {
      lines.add(overAll(number + story.headline(step)));
    }
    if (step.disk() != null) {
      lines.add(overAll("on disk: " + story.onDisk(step.disk())));
    }
    Reaction reaction = step.outcome().reaction();
    if (reaction != null) {
      reaction
          .choices()
          .coins()
          .forEach(
              coin -> lines.add(over(reaction.after().node(), "chooses " + coin + " at random")));
    }
    if (reaction != null
        && configuration.spec().hasTerms()
        && reaction.before().state().term() != reaction.after().state().term()) {
      lines.add(over(reaction.after().node(), "term " + reaction.after().state().term()));
    }
    if (reaction != null && reaction.changesOpinion()) {
      OptionalLong leader = reaction.after().state().leader();
      String opinion = leader.isPresent() ? "leader " + leader.getAsLong() : "no leader";
      lines.add(
          over(
              reaction.after().node(),
              (reaction.after().state().candidate() ? "candidate, " : "") + opinion));
    }
  }

  private int sender(int node, int port) {
    return configuration.topology().neighbour(node, port);
  }

  private String arrow(int node, int port, String shape, String label) {
    return "n" + sender(node, port) + shape + "n" + node + ": " + text(label);
  }

  private String over(int node, String note) {
    return "Note over n" + node + ": " + text(note);
  }

  private String overAll(String note) {
    return "Note over n"
        + shown.first()
        + (shown.size() > 1 ? ",n" + shown.last() : "")
        + ":wrap: "
        + text(note);
  }

  /** Mermaid's entity codes, for all but the characters that mean nothing to it or to Markdown. */
  private String text(String raw) {
    StringBuilder text = new StringBuilder();
    for (int c : Story.printable(raw).codePoints().limit(widestLabel + 1L).toArray()) {
      if (text.length() >= widestLabel) {
        return text + "...";
      }
      text.append(
          Character.isLetterOrDigit(c) || " .,()=-".indexOf(c) >= 0
              ? Character.toString(c)
              : "#" + c + ";");
    }
    return text.toString();
  }
}
