package hustings.cli;

import hustings.verify.Result;
import hustings.verify.Scopes;
import hustings.verify.Verdict;
import hustings.verify.trace.Story;
import hustings.verify.trace.Trace;
import hustings.verify.trace.TraceFile;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "replay",
    description = "Re-executes a trace and shows it. Exits 1 if it ends in a violation.",
    footer = {"%nExample:", "  hustings replay lost-token.trace.json"})
final class ReplayCommand implements Callable<Integer> {
  @Parameters(paramLabel = "TRACE", description = "A file written by --trace.")
  private Path file;

  @Mixin private Output output;

  @Override
  public Integer call() {
    Trace trace = TraceFile.read(file);
    String scope = Scopes.describe(trace.configuration());
    Result result =
        trace.violation() == null
            ? Result.of(Verdict.PASSED, "replay", scope)
            : Result.violated("replay", trace);
    String ending = trace.violation() == null ? "\npassed: this execution breaks no property" : "";
    output.print(
        () -> Story.printable(scope) + "\n" + Story.tell(trace) + ending,
        () -> Reports.json(result));
    return result.verdict().exitCode();
  }
}
