package hustings.cli.programs;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.suite.CheckOutcome;
import hustings.cli.suite.CheckOutcome.Status;
import hustings.cli.suite.SuiteCheck;
import hustings.cli.suite.SuiteRunner;
import hustings.model.InvalidInputException;
import hustings.verify.json.FileErrors;
import hustings.verify.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes a submission through a suite's checks.
 *
 * @param options for each check that does not set them, by name without dashes
 * @param seconds the time that one submission has for all its checks
 */
record Grader(List<SuiteCheck> entries, Map<String, String> options, double seconds, Path traces) {
  Grade grade(Submission submission, String command) {
    Path trace = traces.resolve(submission.traceName());
    List<CheckOutcome> outcomes = new ArrayList<>();
    long began = System.nanoTime();
    for (SuiteCheck entry : entries) {
      double left = seconds - (System.nanoTime() - began) / 1e9;
      if (CheckOutcome.count(outcomes, Status.BROKEN) > 0) {
        outcomes.add(notRun(entry, Status.SKIPPED, "the program is broken"));
      } else if (left <= 0) {
        outcomes.add(notRun(entry, Status.INCONCLUSIVE, "time ran out; raise --timeout"));
      } else {
        boolean kept = CheckOutcome.count(outcomes, Status.FAILED) > 0;
        outcomes.add(run(entry.withProgram(command), left, kept ? null : trace));
      }
    }
    Grade grade = new Grade(submission, outcomes);
    if (!grade.json().has("trace")) {
      remove(trace);
    }
    return grade;
  }

  /** Whether a check did not run because its command refused the options. */
  static boolean wasRefused(CheckOutcome outcome) {
    return outcome.status() == Status.BROKEN && outcome.result().isEmpty();
  }

  private CheckOutcome run(SuiteCheck entry, double left, @Nullable Path trace) {
    ObjectNode own = entry.options().deepCopy();
    own.put("timeout", Math.min(left, own.path("timeout").asDouble(left)));
    SuiteCheck limited = new SuiteCheck(entry.name(), entry.command(), own, entry.expect());
    try {
      return new SuiteRunner(options, new PrintWriter(Writer.nullWriter())).run(limited, trace);
    } catch (InvalidInputException e) {
      // What one program declares may not fit a check, and the others must still be graded.
      return notRun(entry, Status.BROKEN, String.valueOf(e.getMessage()));
    }
  }

  private static CheckOutcome notRun(SuiteCheck entry, Status status, String why) {
    return new CheckOutcome(entry, status, Json.object(), why, 0);
  }

  /** A trace from an earlier version of the submission would mislead. */
  private static void remove(Path trace) {
    try {
      Files.deleteIfExists(trace);
    } catch (IOException e) {
      throw FileErrors.cannot("remove", trace, e);
    }
  }
}
