package hustings.cli;

import hustings.cli.programs.ReplyTimeoutOption;
import hustings.cli.viewer.PictureOptions;
import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.network.Configuration;
import hustings.verify.Result;
import hustings.verify.Scopes;
import hustings.verify.Verdict;
import hustings.verify.program.Program;
import hustings.verify.program.ProgramAlgorithm;
import hustings.verify.program.ProgramChecks;
import hustings.verify.trace.Recording;
import hustings.verify.trace.Story;
import hustings.verify.trace.Trace;
import hustings.verify.trace.TraceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "replay",
    description = "Re-executes a trace and shows it. Exits 1 if it ends in a violation.",
    footer = {
      "%nExamples:",
      "  hustings replay lost-token.trace.json",
      "  hustings replay lost-token.trace.json --html lost-token.html",
      "  hustings replay mine.trace.json --program 'python3 my_election.py'"
    })
final class ReplayCommand implements Callable<Integer> {
  private static final String RECORDED =
      "the answers recorded in the trace were replayed; --program CMD or --algorithm ALG runs the"
          + " code itself";

  @Parameters(paramLabel = "TRACE", description = "A file written by --trace.")
  private Path file;

  @Option(
      names = "--program",
      paramLabel = "CMD",
      description = "Take this program through the trace's events, under the trace's promises.")
  private @Nullable String command;

  @Option(
      names = "--algorithm",
      paramLabel = "ALG",
      description = "Take this algorithm or .java file through the trace's events.")
  private @Nullable String algorithm;

  @Mixin private ReplyTimeoutOption replyTimeout;
  @Mixin private PictureOptions pictures;
  @Mixin private Output output;

  @Override
  public Integer call() {
    if (command == null) {
      return show(algorithm == null ? TraceFile.read(file) : onAlgorithm(algorithm));
    } else if (algorithm != null) {
      throw new InvalidInputException("give --program or --algorithm, not both");
    }
    try (Program program = Program.of(command, replyTimeout.patience())) {
      return show(onProgram(program));
    }
  }

  private Trace onAlgorithm(String name) {
    return TraceFile.read(file, stored -> with(AlgorithmArgument.resolve(name), stored));
  }

  private Trace onProgram(Program program) {
    Trace trace =
        TraceFile.read(
            file,
            stored ->
                with(
                    ProgramAlgorithm.of(program, stored.spec(), null, other -> with(other, stored)),
                    stored));
    Object subject = trace.configuration().algorithm();
    return new ProgramChecks((ProgramAlgorithm) subject).confirm(TraceFile.read(file), trace);
  }

  private static Configuration with(Algorithm<?, ?> other, Configuration stored) {
    return new Configuration(other, stored.topology(), stored.ids(), stored.conditions());
  }

  private int show(Trace trace) {
    pictures.draw(trace);
    String scope = Scopes.describe(trace.configuration());
    Result plain =
        trace.violation() == null
            ? Result.of(Verdict.PASSED, "replay", scope)
            : Result.violated("replay", trace);
    Object subject = trace.configuration().algorithm();
    Result result = subject instanceof Recording ? plain.withNote(RECORDED) : plain;
    output.print(() -> text(result, trace), () -> Reports.json(result));
    return result.verdict().exitCode();
  }

  private static String text(Result result, Trace trace) {
    List<String> lines = new ArrayList<>(List.of(Story.printable(result.scope())));
    result.notes().forEach(note -> lines.add("note: " + note));
    lines.add(Story.tell(trace));
    if (trace.violation() == null) {
      lines.add("passed: this execution breaks no property");
    }
    return String.join("\n", lines);
  }
}
