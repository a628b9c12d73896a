package hustings.cli.suite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.options.RequestCommand;
import hustings.cli.programs.SubmissionOptions;
import hustings.cli.report.JUnitXml;
import hustings.cli.report.Output;
import hustings.verify.Verdict;
import hustings.verify.json.Json;
import hustings.verify.json.TextFiles;
import hustings.verify.request.Options;
import hustings.verify.suite.CheckOutcome;
import hustings.verify.suite.CheckOutcome.Status;
import hustings.verify.suite.Suite;
import hustings.verify.suite.SuiteRunner;
import hustings.verify.trace.Story;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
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
public final class VerifyCommand extends RequestCommand {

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

  @Mixin private SubmissionOptions submissions;

  @Mixin private Output output;

  VerifyCommand() {
    super(Options.TIMEOUT, Options.THREADS, Options.REPLY_TIMEOUT, Options.JPF_HOME);
  }

  @Override
  public Integer call() {
    if (submissions.isGiven()) {
      return submissions.run(file, request(), traces, junitXml, output);
    }
    Suite suite =
        file == null
            ? Suite.read("built-in", VerifyCommand.class.getResource("built-in.json"))
            : Suite.read(file);
    suite.entries().forEach(entry -> output.keep(entry.files()));
    PrintWriter lines = output.isJson() ? output.err() : output.out();
    List<CheckOutcome> outcomes =
        new SuiteRunner(request(), output::run)
            .run(suite, requireJpf, traces, outcome -> lines.println(line(outcome)));
    if (junitXml != null) {
      TextFiles.save(junitXml, JUnitXml.format(suite.name(), outcomes));
    }
    Verdict verdict = CheckOutcome.verdict(outcomes);
    output.print(() -> summary(outcomes), () -> json(suite, verdict, outcomes));
    return verdict.exitCode();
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
    outcome.entry().notes().forEach(note -> line.append("\n           note: ").append(note));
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
