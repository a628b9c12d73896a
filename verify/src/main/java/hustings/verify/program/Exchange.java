package hustings.verify.program;

import java.util.ArrayList;
import java.util.List;

/** An input and what the program printed for it, as an error message shows them. */
record Exchange(String node, String input, String output) {
  static final Exchange NONE = new Exchange("", "", "");

  private static final int LONGEST_SHOWN = 400;
  private static final int STDERR_LINES = 12;

  List<String> lines() {
    return List.of(
        "node:    " + node,
        "input:   " + abridged(input),
        "output:  " + (output.isEmpty() ? "(nothing)" : abridged(output)));
  }

  static List<String> endOfStderr(String stderr) {
    List<String> all = stderr.lines().filter(line -> !line.isBlank()).toList();
    List<String> lines = new ArrayList<>();
    for (String line : all.subList(Math.max(0, all.size() - STDERR_LINES), all.size())) {
      lines.add((lines.isEmpty() ? "stderr:  " : "         ") + line.replace("\t", "    "));
    }
    return lines.isEmpty() ? List.of("stderr:  (nothing)") : lines;
  }

  static String abridged(String text) {
    return text.length() <= LONGEST_SHOWN ? text : text.substring(0, LONGEST_SHOWN) + "...";
  }
}
