package hustings.cli.oracle;

import hustings.cli.AlgorithmArgument;
import hustings.cli.FaultOptions;
import hustings.cli.Output;
import hustings.cli.ProgressDisplay;
import hustings.cli.Reports;
import hustings.model.InvalidInputException;
import hustings.model.network.Conditions;
import hustings.model.network.Damage;
import hustings.model.network.Starters;
import hustings.verify.logs.Validation;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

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
public final class ValidateCommand implements Callable<Integer> {
  @Spec private CommandSpec command;

  @Parameters(index = "0", paramLabel = "ALG", description = "A name from 'list', or a .java file.")
  private String algorithm;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "LOG",
      description = "JSON Lines: one file, or one for each node.")
  private List<Path> logs;

  @Mixin private FaultOptions faults;
  @Mixin private Output output;

  @Override
  public Integer call() {
    Conditions conditions = faults.conditions(Starters.ANY, Damage.NONE);
    if (!conditions.earlyTimeouts()
        && command.commandLine().getParseResult().hasMatchedOption("--timeouts")) {
      throw new InvalidInputException("logs have no clock, so --timeouts quiet cannot be checked");
    }
    Validation.Report report;
    try (ProgressDisplay progress = output.progress()) {
      report = Validation.check(AlgorithmArgument.resolve(algorithm), logs, conditions, progress);
    }
    output.print(
        () -> Reports.text(report.result()),
        () -> Reports.json(report.result()).setAll(report.details()));
    return report.result().verdict().exitCode();
  }
}
