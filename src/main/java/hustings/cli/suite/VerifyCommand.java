package hustings.cli.suite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.JpfOption;
import hustings.cli.Output;
import hustings.cli.programs.SubmissionOptions;
import hustings.cli.suite.CheckOutcome.Status;
import hustings.verify.Verdict;
import hustings.verify.json.Json;
import hustings.verify.trace.Story;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code verify} command. */
@Command(
    name = "verify",
    description = "Runs a suite of checks, each against its expected result.",
    footer = {
      "%nExamples:",
      "  hustings verify",
      "  hustings verify my-suite.json --junit-xml report.xml --traces traces",
      "  hustings verify my-suite.json --programs 'submissions/*.py'"
    })
public final class VerifyCommand implements Callable<Integer> {
  private static final int LONGEST_FILE_STEM = 60;

  @Parameters(
      arity = "0..1",
      paramLabel = "SUITE",
      description = "A suite file. Default: the built-in suite.")
  private @Nullable Path file;

  @Option(
      names = "--junit-xml",
      paramLabel = "FILE",
      description = "Write a report for a CI server.")
  private @Nullable Path junitXml;

  @Option(
      names = "--traces",
      paramLabel = "DIR",
      description = "Keep each counterexample in this folder.")
  private @Nullable Path traces;

  @Option(
      names = "--require-jpf",
      description = "Fail, and do not skip, when Java PathFinder is missing.")
  private boolean requireJpf;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "The time limit of each check.")
  private @Nullable Double timeout;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
  private @Nullable Integer threads;

  @Mixin private SubmissionOptions submissions;
  @Mixin private JpfOption jpf;
  @Mixin private Output output;

  @Override
  public Integer call() {
    if (submissions.isGiven()) {
      return submissions.run(file, sharedOptions(), traces, junitXml, output);
    }
    Suite suite = file == null ? Suite.builtIn() : Suite.read(file);
    SuiteRunner runner = new SuiteRunner(sharedOptions(), output.err());
    Optional<String> noJpf = jpf.unavailable();
    List<CheckOutcome> outcomes = new ArrayList<>();
    for (SuiteCheck entry : suite.entries()) {
      CheckOutcome outcome =
          entry.needsJpf() && noJpf.isPresent()
              ? new CheckOutcome(
                  entry,
                  requireJpf ? Status.INCONCLUSIVE : Status.SKIPPED,
                  Json.object(),
                  noJpf.get(),
                  0)
              : runner.run(entry, traceFile(entry, outcomes.size() + 1));
      outcomes.add(outcome);
      (output.isJson() ? output.err() : output.out()).println(line(outcome));
    }
    if (junitXml != null) {
      Output.save(junitXml, JUnitXml.format(suite.name(), outcomes));
    }
    Verdict verdict = CheckOutcome.verdict(outcomes);
    output.print(() -> summary(outcomes), () -> json(suite, verdict, outcomes));
    return verdict.exitCode();
  }

  private Map<String, String> sharedOptions() {
    Map<String, String> options = new LinkedHashMap<>();
    Optional.ofNullable(timeout).ifPresent(value -> options.put("timeout", value.toString()));
    Optional.ofNullable(threads).ifPresent(value -> options.put("threads", value.toString()));
    Optional.ofNullable(jpf.home()).ifPresent(value -> options.put("jpf-home", value.toString()));
    return options;
  }

  private @Nullable Path traceFile(SuiteCheck entry, int number) {
    String stem = entry.name().replaceAll("[^A-Za-z0-9]+", "-");
    return traces == null
        ? null
        : traces.resolve(
            number
                + "-"
                + stem.substring(0, Math.min(stem.length(), LONGEST_FILE_STEM))
                + ".trace.json");
  }

  private static String line(CheckOutcome outcome) {
    JsonNode result = outcome.result();
    String label =
        outcome.status().compareTo(Status.SKIPPED) > 0
            ? outcome.status().name()
            : outcome.status().label();
    StringBuilder line =
        new StringBuilder(
            String.format("%-8s", label) + " " + Story.printable(outcome.entry().name()));
    if (result.has("verdict")) {
      line.append(": ").append(result.get("verdict").asText());
      line.append(result.has("property") ? " " + result.get("property").asText() : "");
      line.append(
          String.format(
              Locale.ROOT,
              " (%s, %.1f s)",
              result.path("engine").asText("run"),
              outcome.seconds()));
    }
    if (outcome.status().compareTo(Status.SKIPPED) > 0) {
      outcome
          .detail()
          .lines()
          .forEach(detail -> line.append("\n           ").append(Story.printable(detail)));
      line.append("\n           to repeat: hustings ")
          .append(Story.printable(outcome.entry().commandLine()));
    }
    return line.toString();
  }

  private static String summary(List<CheckOutcome> outcomes) {
    long ok = CheckOutcome.count(outcomes, Status.OK);
    long skipped = CheckOutcome.count(outcomes, Status.SKIPPED);
    String why =
        outcomes.stream()
            .filter(outcome -> outcome.status() == Status.SKIPPED)
            .findFirst()
            .map(outcome -> "\nSkipped: " + outcome.detail() + "\n")
            .orElse("");
    return why
        + "\n"
        + ok
        + " as expected, "
        + (outcomes.size() - ok - skipped)
        + " not, "
        + skipped
        + " skipped";
  }

  private static ObjectNode json(Suite suite, Verdict verdict, List<CheckOutcome> outcomes) {
    ObjectNode json = Json.object().put("verdict", verdict.label()).put("suite", suite.name());
    for (Status status : Status.values()) {
      json.put(status.label(), CheckOutcome.count(outcomes, status));
    }
    ArrayNode checks = json.putArray("checks");
    for (CheckOutcome outcome : outcomes) {
      ObjectNode check =
          checks
              .addObject()
              .put("name", outcome.entry().name())
              .put("status", outcome.status().label());
      check.put("detail", outcome.detail()).set("result", outcome.result());
    }
    return json;
  }
}
