package hustings.cli;

import hustings.cli.report.Output;
import hustings.cli.report.TraceOption;
import hustings.verify.request.Response;
import hustings.verify.sweep.Merge;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "merge",
    description = "Joins the results files of a sharded check or campaign into one verdict.",
    footer = {"%nExample:", "  hustings merge shard-1.jsonl shard-2.jsonl"})
final class MergeCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "FILE", description = "Files written by --results.")
  private List<Path> files;

  @Mixin private TraceOption trace;
  @Mixin private Output output;

  @Override
  public Integer call() {
    return trace.report(Response.of(Merge.of(files)), output);
  }
}
