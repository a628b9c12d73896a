package hustings.verify.jpf;

import hustings.model.network.Property;
import hustings.verify.Figure;
import hustings.verify.Result;
import hustings.verify.jpf.driver.Report;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one run of JPF printed: the task's {@link Report}, and JPF's own result and statistics. */
final class JpfOutput {
  private static final Pattern STATISTICS =
      Pattern.compile(
          "^(?:states: +new=(?<jpfStates>\\d+),visited=(?<jpfRevisits>\\d+),.*"
              + "|instructions: +(?<jpfInstructions>\\d+))$");
  private static final List<String> FIGURES =
      List.of("jpfStates", "jpfRevisits", "jpfInstructions");
  private static final Pattern TROUBLE =
      Pattern.compile("^(\\[SEVERE]|Error|Exception|Caused by|[\\w.$]+(Error|Exception)\\b).*");
  private static final int MOST_TROUBLE = 3;
  private static final int LONGEST_QUOTE = 300;

  private final Graph graph = new Graph();
  private final List<Integer> choices = new ArrayList<>();
  private final Map<String, Long> figures = new LinkedHashMap<>();
  private final List<String> trouble = new ArrayList<>();
  private int loopStart = Trace.NO_LOOP;
  private @Nullable String violation;
  private String place = "";
  private boolean noErrors;

  void read(String line) {
    // A handler may have printed the beginning of the line.
    int mark = line.lastIndexOf(Report.MARK);
    if (mark >= 0) {
      int end = Math.min(line.length(), mark + Report.STATE.length());
      readReport(line.substring(mark, end), line.substring(end));
      return;
    }
    Matcher statistics = STATISTICS.matcher(line);
    if (statistics.matches()) {
      for (String figure : FIGURES) {
        if (statistics.group(figure) != null) {
          figures.put(figure, Long.parseLong(statistics.group(figure)));
        }
      }
    } else if (line.equals("no errors detected")) {
      noErrors = true;
    } else if (TROUBLE.matcher(line).matches() || line.contains(" limit reached")) {
      complain(line);
    }
  }

  private void readReport(String mark, String value) {
    try {
      switch (mark) {
        case Report.STATE -> graph.addState(Long.parseLong(value));
        case Report.TRANSITION -> graph.addTransition(Long.parseLong(value));
        case Report.CHOICE -> choices.add(Integer.parseInt(value));
        case Report.LOOP -> loopStart = Integer.parseInt(value);
        case Report.PLACE -> place = ", at " + value;
        case Report.VIOLATION -> violation = value;
        default -> complain(mark + value);
      }
    } catch (IllegalArgumentException cutShort) {
      complain(mark + value);
    }
  }

  private void complain(String line) {
    String quote = line.substring(0, Math.min(line.length(), LONGEST_QUOTE));
    if (trouble.size() < MOST_TROUBLE && !trouble.contains(quote)) {
      trouble.add(quote);
    }
  }

  Graph graph() {
    return graph;
  }

  /** The way to the violation, as {@link Report#CHOICE} has it. */
  List<Integer> choices() {
    return choices;
  }

  int loopStart() {
    return loopStart;
  }

  /** The property that JPF saw broken, and how. */
  @Nullable String violation() {
    return violation;
  }

  boolean sawBroken(Property property) {
    return violation != null && violation.startsWith(property.label() + " ");
  }

  /**
   * Demands that JPF came to its end, found nothing wrong, and covered exactly what is expected.
   *
   * @param source who found the expected graph
   */
  void requireCovers(Graph expected, String source) throws JpfException {
    if (violation != null) {
      throw new JpfException(
          "JPF reported a violation that does not replay outside it: " + violation + place);
    }
    String hint = ". A handler may use something that JPF runs differently or stops at in silence";
    if (graph.transitions() > expected.transitions()) {
      throw new JpfException(
          "JPF went beyond the " + expected.counts() + " that " + source + " found" + hint);
    }
    if (!noErrors || figures.size() < FIGURES.size()) {
      throw new JpfException(
          "JPF failed: "
              + (trouble.isEmpty() ? "it stopped without a result" : String.join("; ", trouble)));
    }
    if (!graph.hasSameMembersAs(expected)) {
      throw new JpfException(
          "JPF reported no error, but covered "
              + graph.counts()
              + ", and "
              + source
              + " found "
              + (graph.counts().equals(expected.counts()) ? "different ones" : expected.counts())
              + (trouble.isEmpty() ? hint : ": " + String.join("; ", trouble)));
    }
  }

  /** Adds JPF's own statistics to a result, and to those of any earlier run in it. */
  Result addFiguresTo(Result result) {
    Result with = result;
    for (Map.Entry<String, Long> figure : figures.entrySet()) {
      long earlier = result.count(Figure.total(figure.getKey()));
      with = with.with(figure.getKey(), earlier + figure.getValue());
    }
    return with;
  }
}
