package hustings.cli.oracle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.AlgorithmArgument;
import hustings.cli.LimitOptions;
import hustings.cli.NetworkOptions;
import hustings.cli.Output;
import hustings.cli.ProgressDisplay;
import hustings.cli.Reports;
import hustings.cli.TraceOption;
import hustings.cli.programs.ReplyTimeoutOption;
import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.verify.Result;
import hustings.verify.oracle.Conformance;
import hustings.verify.oracle.ConformanceScope;
import hustings.verify.oracle.Difference;
import hustings.verify.oracle.DifferenceTraces;
import hustings.verify.oracle.Implementation;
import hustings.verify.program.Program;
import hustings.verify.scope.Plan;
import hustings.verify.trace.Trace;
import hustings.verify.trace.TraceFile;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "conform",
    description =
        "Compares a program with the reference, message by message, on all that a node can meet.",
    footer = {
      "%nBy default it takes small networks, awkward ids and each fault that ALG survives. --topology and --ids"
          + " replace their part of that; any option for starters, links or faults replaces the faults.",
      "%nExamples:",
      "  hustings conform chang-roberts --program 'python3 my_election.py'",
      "  hustings conform chang-roberts --program ./node --topology ring:11 --ids consecutive"
    })
public final class ConformCommand implements Callable<Integer> {

  @Parameters(
      paramLabel = "ALG",
      description = "The reference: a name from 'list', or a .java file.")
  private String reference;

  @Option(
      names = "--program",
      paramLabel = "CMD",
      description = "The shell command that runs the implementation.")
  private @Nullable String program;

  @Option(
      names = "--algorithm",
      paramLabel = "ALG",
      description = "In place of --program: an implementation in Java.")
  private @Nullable String algorithm;

  @Mixin private ReplyTimeoutOption replyTimeout;
  @Mixin private NetworkOptions network;
  @Mixin private LimitOptions limits;
  @Mixin private TraceOption traceOption;
  @Mixin private Output output;

  @Override
  public Integer call() {
    Supplier<Implementation> implementations = implementations();
    Algorithm<?, ?> chosen = AlgorithmArgument.resolve(reference);
    Plan plan = ConformanceScope.plan(chosen, network.scope(chosen));
    Conformance.Report report;
    try (ProgressDisplay progress = output.progress()) {
      report = Conformance.check(plan, implementations, limits.limits(progress));
    }
    Result result = report.result();
    ObjectNode json = Reports.json(result);
    Difference difference = report.difference();
    Path file = difference == null ? null : traceOption.file();
    if (difference != null) {
      json.set("difference", difference.toJson());
      if (file != null) {
        Trace trace = Objects.requireNonNull(result.trace());
        Output.save(file, TraceFile.format(DifferenceTraces.toJson(trace, difference)));
        json.put("trace", file.toString());
      }
    }
    output.print(
        () -> Reports.text(result) + (file == null ? "" : "\nThe trace is in " + file), () -> json);
    return result.verdict().exitCode();
  }

  private Supplier<Implementation> implementations() {
    String line = program;
    if (line != null && algorithm == null) {
      return () -> Implementation.of(Program.of(line, replyTimeout.patience()));
    } else if (line == null && algorithm != null) {
      Algorithm<?, ?> own = AlgorithmArgument.resolve(algorithm);
      return () -> Implementation.of(own);
    }
    throw new InvalidInputException(
        "give either --program CMD or --algorithm ALG to compare with " + reference);
  }
}
