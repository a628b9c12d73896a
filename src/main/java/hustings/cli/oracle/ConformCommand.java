package hustings.cli.oracle;

import hustings.cli.options.RequestCommand;
import hustings.cli.report.Output;
import hustings.cli.report.TraceOption;
import hustings.verify.request.Options;
import hustings.verify.request.Request;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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
public final class ConformCommand extends RequestCommand {
  @Parameters(
      paramLabel = "ALG",
      description = "The reference: a name from 'list', or a .java file.")
  private String reference;

  @Mixin private TraceOption trace;
  @Mixin private Output output;

  ConformCommand() {
    super(Request.Kind.CONFORM);
  }

  @Override
  public Integer call() {
    return trace.report(output.run(request().withText(Options.ALG, reference)), output);
  }
}
