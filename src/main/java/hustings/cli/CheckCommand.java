package hustings.cli;

import hustings.verify.request.Request;
import picocli.CommandLine.Command;

@Command(
    name = "check",
    description = "Checks every schedule of one configuration, or of a sweep of them.",
    footer = {
      "%nExamples:",
      "  hustings check chang-roberts --topology ring:1..6 --ids all",
      "  hustings check chang-roberts --ids 3,1,2 --losses 1 --trace lost-token.trace.json",
      "  hustings check hive --topology hive:2",
      "  hustings check --program 'python3 my_election.py' --topology ring:4"
    })
final class CheckCommand extends SubjectCommand {
  CheckCommand() {
    super(Request.Kind.CHECK);
  }
}
