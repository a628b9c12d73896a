package hustings.verify.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.network.Conditions;
import hustings.verify.Progress;
import hustings.verify.Verdict;
import hustings.verify.logs.Validation.Report;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Validates lines as one file. In the lines, a single quote stands for a double one. */
record Logs(Path folder) {
  /** Chang-Roberts on the ring (4, 9), which 4 starts. Line n is at index n - 1. */
  static List<String> storedSample() throws IOException {
    try (InputStream stream = Logs.class.getResourceAsStream("version-1.jsonl")) {
      return new ArrayList<>(new String(stream.readAllBytes(), UTF_8).lines().toList());
    }
  }

  Report validate(Algorithm<?, ?> algorithm, List<?> lines, Conditions conditions)
      throws IOException {
    List<String> text = lines.stream().map(line -> line.toString().replace('\'', '"')).toList();
    Path file = Files.write(folder.resolve("run.jsonl"), text);
    return Validation.check(algorithm, List.of(file), conditions, Progress.SILENT);
  }

  static void assertPassed(Report report) {
    assertThat(report.result().verdict()).as(report.toString()).isEqualTo(Verdict.PASSED);
  }

  static void assertUnfinished(Report report, String why) {
    assertThat(report.result().verdict()).as(report.toString()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(report.result().reason()).startsWith("the run is unfinished").contains(why);
    assertThat(report.details().get("finished").booleanValue()).isFalse();
  }

  static Report assertViolatedAt(Report report, int line, String problem) {
    assertThat(report.result().verdict()).as(report.toString()).isEqualTo(Verdict.VIOLATED);
    assertThat(report.result().reason()).contains("run.jsonl:" + line + ":", problem);
    assertThat(report.details().get("line").intValue()).isEqualTo(line);
    return report;
  }
}
