package hustings.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One whole process: its wall time, its peak resident memory, and what it printed.
 *
 * @param stopped it ran out of time, or SPIN of memory, so the whole search would cost more
 */
record Measurement(double seconds, double megabytes, String output, boolean stopped) {
  /** The exit code of {@code timeout}. */
  private static final int TIMED_OUT = 124;

  /** Runs a command under GNU time. It must succeed, unless {@code timeout} ends it. */
  static Measurement of(Path folder, List<String> command)
      throws IOException, InterruptedException {
    Path usage = folder.resolve("usage.txt");
    Path log = folder.resolve("output.txt");
    List<String> timed =
        new ArrayList<>(List.of("/usr/bin/time", "-q", "-f", "%e %M", "-o", usage.toString()));
    timed.addAll(command);
    int exit =
        new ProcessBuilder(timed)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start()
            .waitFor();
    String output = Files.readString(log);
    if (exit != 0 && exit != TIMED_OUT) {
      throw new IOException(command + " exited with " + exit + ":\n" + output);
    }
    String[] figures = Files.readString(usage).strip().split(" ", -1);
    return new Measurement(
        Double.parseDouble(figures[0]),
        Double.parseDouble(figures[1]) / 1024,
        output,
        exit == TIMED_OUT || output.contains("pan: reached -DMEMLIM"));
  }

  /** The tuples of node states that a model has printed. */
  Set<String> tuples() {
    return Pattern.compile("tuple( \\d+)+")
        .matcher(output)
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }

  /** The number in the first group of the pattern's last match in the output. */
  long number(String pattern) {
    Matcher matcher = Pattern.compile(pattern).matcher(output);
    String last =
        matcher
            .results()
            .map(match -> match.group(1))
            .reduce((first, second) -> second)
            .orElseThrow(
                () -> new IllegalStateException("expected " + pattern + " in:\n" + output));
    return Long.parseLong(last.replace(",", ""));
  }
}
