package hustings.cli;

import hustings.verify.Limits;
import hustings.verify.Result;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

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
final class CheckCommand implements Callable<Integer> {
  @Mixin private SubjectOptions subjectOptions;
  @Mixin private CheckOptions check;
  @Mixin private JpfOption jpf;
  @Mixin private LimitOptions limitOptions;
  @Mixin private JobOptions jobOptions;
  @Mixin private TraceOption trace;
  @Mixin private Output output;

  @Override
  public Integer call() {
    try (Subject subject = subjectOptions.open()) {
      Result result;
      try (ProgressDisplay progress = output.progress()) {
        Limits limits = limitOptions.limits(progress);
        result = jobOptions.run(check.job(subject, limits, jpf.home()), limits);
      }
      return trace.report(subject.qualify(result), output);
    }
  }
}
