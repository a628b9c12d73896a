package hustings.cli.programs;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.InvalidInputException;
import hustings.verify.json.FileErrors;
import hustings.verify.suite.CheckOutcome;
import hustings.verify.suite.CheckOutcome.Status;
import hustings.verify.suite.SuiteCheck;
import hustings.verify.suite.SuiteRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a submission through a suite's checks.
 *
 * @param seconds the time that one submission has for all its checks
 */
record Grader(List<SuiteCheck> entries, SuiteRunner runner, double seconds, Path traces) {
  Grade grade(Submission submission, String command) {
    Path trace = traces.resolve(submission.traceName());
    List<CheckOutcome> outcomes = new ArrayList<>();
    long began = System.nanoTime();
    for (SuiteCheck entry : entries) {
      double left = seconds - (System.nanoTime() - began) / 1e9;
      if (CheckOutcome.count(outcomes, Status.BROKEN) > 0) {
        outcomes.add(CheckOutcome.notRun(entry, Status.SKIPPED, "the program is broken"));
      } else if (left <= 0) {
        outcomes.add(
            CheckOutcome.notRun(entry, Status.INCONCLUSIVE, "time ran out; raise --timeout"));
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
      return runner.run(limited, trace);
    } catch (InvalidInputException e) {
      // What one program declares may not fit a check, and the others must still be graded.
      return CheckOutcome.notRun(entry, Status.BROKEN, String.valueOf(e.getMessage()));
    }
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
