package hustings.cli.campaign;

import hustings.cli.JobOptions;
import hustings.cli.Output;
import hustings.cli.ProgressDisplay;
import hustings.cli.Subject;
import hustings.cli.SubjectOptions;
import hustings.cli.TimeOptions;
import hustings.cli.TraceOption;
import hustings.properties.Campaign;
import hustings.verify.Result;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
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
  @Mixin private TimeOptions timeOptions;
  @Mixin private JobOptions jobOptions;
  @Mixin private TraceOption trace;
  @Mixin private Output output;

  @Override
  public Integer call() {
    try (Subject subject = subjectOptions.open(trialOptions::sample)) {
      Campaign campaign = new Campaign(trialOptions.trials(subject), tries, seed);
      Result result;
      try (ProgressDisplay progress = output.progress()) {
        result = jobOptions.run(new SpotChecked(campaign, subject), timeOptions.limits(progress));
      }
      return report(subject.qualify(result), subject);
    }
  }

  private int report(Result result, Subject subject) {
    if (result.trace() == null || trace.file() != null) {
      return trace.report(result, output);
    }
    Path file;
    try {
      file = newTraceFile(subject.isProgram() ? "program" : subject.algorithm().spec().name());
    } catch (IOException e) {
      // The verdict matters more than a file that nobody asked for.
      return trace.report(
          result.withNote("the trace was not saved, as this folder takes no new file; use --trace"),
          output);
    }
    return TraceOption.report(result, output, file);
  }

  private static Path newTraceFile(String algorithm) throws IOException {
    String stem = algorithm.replaceAll("[^A-Za-z0-9]+", "-").replaceFirst("^-", "");
    for (int number = 1; ; number++) {
      try {
        return Files.createFile(Path.of(stem + (number == 1 ? "" : "-" + number) + ".trace.json"));
      } catch (FileAlreadyExistsException taken) {
        // The next number may be free.
      }
    }
  }
}
