package hustings.cli;

import hustings.cli.report.TraceOption;
import hustings.verify.request.Options;
import hustings.verify.request.Request;
import hustings.verify.request.Response;
import hustings.verify.trace.Trace;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;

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
final class CampaignCommand extends SubjectCommand {
  CampaignCommand() {
    super(Request.Kind.CAMPAIGN);
  }

  @Override
  int report(Response response) {
    Trace found = response.trace();
    if (found == null || trace.file() != null) {
      return super.report(response);
    }
    Path file;
    try {
      file =
          newTraceFile(
              request().isGiven(Options.PROGRAM) ? "program" : found.configuration().spec().name());
    } catch (IOException e) {
      // The verdict matters more than a file that nobody asked for.
      String note = "the trace was not saved, as this folder takes no new file; use --trace";
      return super.report(Response.of(response.result().withNote(note)));
    }
    return TraceOption.report(response, output.out(), output.isJson(), file);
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
