package hustings.verify.program;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

/** An input and what the program printed for it, as an error message shows them. */
record Exchange(String node, String input, String output) {
  static final Exchange NONE = new Exchange("", "", "");

  private static final String NODE = "node:    ";
  private static final int LONGEST_SHOWN = 400;
  private static final int STDERR_LINES = 12;

  List<String> lines() {
    return List.of(
        NODE + node,
        "input:   " + abridged(input),
        "output:  " + (output.isEmpty() ? "(nothing)" : abridged(output)));
  }

  /** An error message with another name for its node. */
  static String renamed(String message, String node) {
    return message.replaceFirst("(?m)^" + NODE + ".*", Matcher.quoteReplacement(NODE + node));
  }

  static List<String> endOfStderr(String stderr) {
    List<String> all = stderr.lines().filter(line -> !line.isBlank()).toList();
    List<String> end = all.subList(Math.max(0, all.size() - STDERR_LINES), all.size());
    return labelled("stderr:", end.isEmpty() ? List.of("(nothing)") : end);
  }

  /** Lines in the message's second column, with a label beside the first. */
  static List<String> labelled(String label, List<String> texts) {
    List<String> lines = new ArrayList<>();
    for (String text : texts) {
      lines.add("%-9s%s".formatted(lines.isEmpty() ? label : "", text.replace("\t", "    ")));
    }
    return lines;
  }

  static String abridged(String text) {
    return text.length() <= LONGEST_SHOWN ? text : text.substring(0, LONGEST_SHOWN) + "...";
  }
}
