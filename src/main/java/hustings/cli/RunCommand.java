package hustings.cli;

import hustings.verify.request.Request;
import picocli.CommandLine.Command;

/** {@code run}: one execution, at any size, with its cost. */
@Command(
    name = "run",
    description = "Runs one execution, at any size, and shows its cost.",
    footer = {
      "%nAll nodes start unless --starters says otherwise. Fault budgets are spent at seeded moments.",
      "%nExamples:",
      "  hustings run chang-roberts --topology ring:16 --ids descending",
      "  hustings run hive --topology hive:3 --starters 0 --schedule random --seed 7",
      "  hustings run manet --mobility 50 --range 0.2"
    })
final class RunCommand extends SubjectCommand {
  RunCommand() {
    super(Request.Kind.RUN);
  }
}
