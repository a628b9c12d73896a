package hustings.cli.campaign;

import hustings.cli.JobOptions;
import hustings.cli.LimitOptions;
import hustings.cli.Output;
import hustings.cli.ProgressDisplay;
import hustings.cli.Subject;
import hustings.cli.SubjectOptions;
import hustings.cli.TraceOption;
import hustings.properties.Campaign;
import hustings.verify.Result;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code campaign}. */
@Command(
    name = "campaign",
    description =
        "Tries random networks, ids, starters, schedules and faults, and shrinks a failure.",
    footer = {
      "%nUnless an option says otherwise, the links and faults are all that the algorithm claims to survive. A failure is saved to --trace, or else to a new file in the current folder.",
      "%nExamples:",
      "  hustings campaign van-leeuwen-tan-shortcut",
      "  hustings campaign manet --topology office.graphml --changes 10 --tries 5000",
      "  hustings campaign --program 'python3 my_election.py' --like chang-roberts"
    })
public final class CampaignCommand implements Callable<Integer> {
  @Mixin private SubjectOptions subjectOptions;

  @Option(names = "--tries", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private long tries = 1_000;

  @Option(
      names = "--seed",
      paramLabel = "SEED",
      description = "The same seed gives the same tries. Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Mixin private TrialOptions trialOptions;
  @Mixin private LimitOptions limitOptions;
  @Mixin private JobOptions jobOptions;
  @Mixin private TraceOption trace;
  @Mixin private Output output;

  @Override
  public Integer call() {
    try (Subject subject = subjectOptions.open()) {
      Campaign campaign = new Campaign(trialOptions.trials(subject), tries, seed);
      Result result;
      try (ProgressDisplay progress = output.progress()) {
        result = jobOptions.run(campaign, limitOptions.limits(progress));
      }
      return trace.report(subject.qualify(result), output);
    }
  }
}
