package hustings.cli.programs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.report.JUnitXml;
import hustings.cli.report.Output;
import hustings.model.InvalidInputException;
import hustings.verify.Progress;
import hustings.verify.Verdict;
import hustings.verify.json.Json;
import hustings.verify.json.TextFiles;
import hustings.verify.request.Options;
import hustings.verify.request.Request;
import hustings.verify.request.Runner;
import hustings.verify.suite.CheckOutcome;
import hustings.verify.suite.Suite;
import hustings.verify.suite.SuiteCheck;
import hustings.verify.suite.SuiteRunner;
import hustings.verify.trace.Story;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code verify --programs}: one suite for many programs, with a row and a trace for each. */
public final class SubmissionOptions {
  private static final Duration TIME_EACH = Duration.ofMinutes(2);
  private static final Path TRACES = Path.of("hustings-traces");

  @Option(
      names = "--programs",
      paramLabel = "GLOB",
      arity = "1..*",
      description =
          "Run the suite on each of these files. Each has --timeout (default 120) in all, and its trace goes in --traces (default hustings-traces).")
  private List<String> globs = new ArrayList<>();

  @Option(
      names = "--runner",
      paramLabel = "CMD",
      description = "What runs each file. Default: by its extension, or else the file itself.")
  private @Nullable String runner;

  @Option(
      names = "--like",
      paramLabel = "ALG",
      description = "With --programs and no SUITE: check each as 'check --like ALG' would.")
  private @Nullable String like;

  @Option(
      names = "--csv",
      paramLabel = "FILE",
      arity = "0..1",
      description = "Write a row for each program, to this file or else to stdout.")
  private @Nullable String csv;

  /**
   * Whether programs were named.
   *
   * @throws InvalidInputException if none were, but options for them were given
   */
  public boolean isGiven() {
    if (globs.isEmpty() && (runner != null || like != null || csv != null)) {
      throw new InvalidInputException("--runner, --like and --csv are only for --programs");
    }
    return !globs.isEmpty();
  }

  /**
   * Grades the programs and returns the exit code.
   *
   * @param shared options for each check that does not set them
   */
  public int run(
      @Nullable Path suiteFile,
      Request shared,
      @Nullable Path traces,
      @Nullable Path junitXml,
      Output output) {
    boolean csvOnStdout = "".equals(csv);
    if (csv != null && (csvOnStdout ? output.isJson() : csv.endsWith(".json"))) {
      throw new InvalidInputException("--csv needs a file of its own here, such as grades.csv");
    }
    List<String> patterns = new ArrayList<>(globs);
    // --programs takes every word after it, as a glob that the shell expands needs.
    boolean suiteLast =
        suiteFile == null
            && patterns.size() > 1
            && patterns.get(patterns.size() - 1).endsWith(".json");
    Path named = suiteLast ? Path.of(patterns.remove(patterns.size() - 1)) : suiteFile;
    Suite suite = suite(named);
    List<Submission> submissions = submissions(patterns);
    output.keep(
        Stream.concat(Stream.ofNullable(named), submissions.stream().map(Submission::file))
            .toList());
    suite.entries().forEach(entry -> output.keep(entry.files()));
    Duration each = Objects.requireNonNullElse(shared.find(Options.TIMEOUT), TIME_EACH);
    SuiteRunner quiet = new SuiteRunner(shared, request -> Runner.run(request, Progress.SILENT));
    Grader grader =
        new Grader(
            suite.entries(),
            quiet,
            each.toMillis() / 1000.0,
            Objects.requireNonNullElse(traces, TRACES));
    PrintWriter rows = output.isJson() || csvOnStdout ? output.err() : output.out();
    List<Grade> grades = new ArrayList<>();
    for (Submission submission : submissions) {
      Grade grade = grader.grade(submission, submission.command(runner));
      grades.add(grade);
      rows.println(line(grade.json()));
      if (csv != null && !csvOnStdout) {
        TextFiles.save(Path.of(csv), Grade.csv(grades));
      }
    }
    if (grades.stream().allMatch(grade -> grade.outcomes().stream().anyMatch(Grader::wasRefused))) {
      throw new InvalidInputException(
          grades.get(0).outcomes().stream().filter(Grader::wasRefused).toList().get(0).detail());
    }
    List<CheckOutcome> all = grades.stream().flatMap(grade -> named(grade).stream()).toList();
    if (junitXml != null) {
      TextFiles.save(junitXml, JUnitXml.format(suite.name(), all));
    }
    Verdict verdict = CheckOutcome.verdict(all);
    if (csvOnStdout) {
      output.out().print(Grade.csv(grades));
    } else {
      output.print(() -> summary(grades), () -> json(suite, verdict, grades));
    }
    return verdict.exitCode();
  }

  private Suite suite(@Nullable Path file) {
    if (file != null && like != null) {
      throw new InvalidInputException("give a SUITE or --like, not both");
    } else if (file != null) {
      return Suite.read(file);
    }
    ObjectNode options = like == null ? Json.object() : Json.object().put("like", like);
    String name = like == null ? "check" : "check --like " + like;
    return new Suite(
        name, List.of(new SuiteCheck(name, Request.Kind.CHECK, options, Json.object())));
  }

  private static List<Submission> submissions(List<String> patterns) {
    List<Submission> found =
        patterns.stream().flatMap(glob -> Submission.matching(glob).stream()).distinct().toList();
    if (found.isEmpty()) {
      throw new InvalidInputException("--programs: no file matches " + String.join(" ", patterns));
    }
    return found;
  }

  private static List<CheckOutcome> named(Grade grade) {
    List<CheckOutcome> named = new ArrayList<>();
    for (CheckOutcome each : grade.outcomes()) {
      SuiteCheck entry = each.entry();
      String name = grade.submission().file() + ": " + entry.name();
      named.add(
          new CheckOutcome(
              new SuiteCheck(name, entry.command(), entry.options(), entry.expect()),
              each.status(),
              each.result(),
              each.detail(),
              each.seconds()));
    }
    return named;
  }

  private static String line(JsonNode row) {
    String line = "%-12s %s".formatted(row.get("verdict").asText(), row.get("program").asText());
    if (row.has("detail")) {
      line += ": " + (row.has("property") ? row.get("property").asText() + ": " : "");
      line += row.get("detail").asText().lines().findFirst().orElse("");
    }
    String trace = row.has("trace") ? " ".repeat(13) + "trace: " + row.get("trace").asText() : "";
    return Story.printable(line) + (trace.isEmpty() ? "" : "\n" + Story.printable(trace));
  }

  private static String summary(List<Grade> grades) {
    long passed = grades.stream().filter(grade -> grade.verdict() == Verdict.PASSED).count();
    return "\n" + passed + " of " + grades.size() + " programs passed";
  }

  private static ObjectNode json(Suite suite, Verdict verdict, List<Grade> grades) {
    ObjectNode json = Json.object().put("verdict", verdict.label()).put("suite", suite.name());
    grades.stream().map(Grade::json).forEach(json.putArray("programs")::add);
    return json;
  }
}
