package hustings.cli.oracle;

import hustings.cli.options.RequestCommand;
import hustings.cli.report.Output;
import hustings.cli.report.TraceOption;
import hustings.verify.request.Options;
import hustings.verify.request.Request;
import hustings.verify.request.Response;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "validate",
    description =
        "Decides whether some execution of the reference explains the logs of a real run.",
    footer = {
      "%nThe logs describe the network. They have no clock, so a timer may fire at any time.",
      "%nExamples:",
      "  hustings validate chang-roberts logs/*.jsonl",
      "  hustings validate bully run.jsonl --crashes 1 --recoveries 1"
    })
public final class ValidateCommand extends RequestCommand {

  @Parameters(index = "0", paramLabel = "ALG", description = "A name from 'list', or a .java file.")
  private String algorithm;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "LOG",
      description = "JSON Lines: one file, or one for each node.")
  private List<Path> logs;

  @Mixin private Output output;

  ValidateCommand() {
    super(Request.Kind.VALIDATE);
  }

  @Override
  public Integer call() {
    Response response = output.run(request().withText(Options.ALG, algorithm).withLogs(logs));
    return TraceOption.report(response, output.out(), output.isJson(), null);
  }
}
