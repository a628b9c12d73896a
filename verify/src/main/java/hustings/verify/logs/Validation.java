package hustings.verify.logs;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.Leadership;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.CutOffException;
import hustings.model.network.Input;
import hustings.model.network.Property;
import hustings.model.network.Starters;
import hustings.model.network.Violation;
import hustings.verify.Progress;
import hustings.verify.Result;
import hustings.verify.Scopes;
import hustings.verify.Verdict;
import hustings.verify.json.Json;
import hustings.verify.protocol.Answer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Judges the logs of one real run. That is a sample of the program, so at best it has passed. */
public final class Validation {
  public static final String ENGINE = "validate";

  /**
   * What the logs showed.
   *
   * @param details for scripts: {@code finished}; and where they apply {@code property}, {@code
   *     ids}, {@code file}, {@code line}, {@code node}, {@code expected} and {@code got}
   */
  public record Report(Result result, ObjectNode details) {}

  private final Configuration configuration;
  private final String scope;
  private final int lines;

  private Validation(Configuration configuration, int lines) {
    this.configuration = configuration;
    this.lines = lines;
    scope = "one logged run of " + Scopes.describe(configuration);
  }

  /**
   * Reads and judges logs.
   *
   * @param faults its links and budget count. The logs say who starts and what was down at first,
   *     and since they have no clock, a timer that is running may fire at any time
   * @throws InvalidInputException if a file cannot be read as a log, naming the line
   */
  public static Report check(
      Algorithm<?, ?> reference, List<Path> files, Conditions faults, Progress progress) {
    LogReader reader = new LogReader(reference.spec(), progress);
    files.forEach(reader::read);
    if (reader.lines() == 0) {
      throw new InvalidInputException(
          (files.size() == 1 ? files.get(0) + " has" : "the logs have")
              + " no complete line; each node begins with init");
    }
    Conditions conditions = faults.with(Starters.ANY).withEarlyTimeouts();
    LoggedNetwork network =
        new LoggedNetwork(
            reference,
            reader.logs(),
            reference.spec().quorum() ? withRestarts(conditions, reader.logs()) : conditions);
    ExplanationSearch search = new ExplanationSearch(network, reader.lines());
    Validation validation = new Validation(network.configuration(), reader.lines());
    try {
      search.run();
    } catch (CutOffException e) {
      return new Report(
          validation.result(Verdict.INCONCLUSIVE).withReason(String.valueOf(e.getMessage())),
          Json.object());
    }
    FinalState ending = search.ending();
    return ending == null
        ? validation.unexplained(search)
        : validation.explained(ending, reader.cutLines());
  }

  /** Under a quorum no peer is told of a crash, so the restarts are just those that are logged. */
  private static Conditions withRestarts(Conditions conditions, List<NodeLog> logs) {
    int restarts =
        (int) logs.stream().flatMap(log -> log.entries().stream()).filter(LogLine::isInit).count()
            - logs.size();
    return conditions.with(
        conditions.budget().with(Fault.CRASH, restarts).with(Fault.RECOVERY, restarts));
  }

  private Report explained(FinalState ending, List<String> cutLines) {
    Violation violation = ending.violation();
    if (violation != null) {
      return violated(
          violation.property(),
          "every line follows the reference, but this run breaks "
              + violation.property().label()
              + ": "
              + violation.detail(),
          Json.object().put("finished", ending.isFinished()));
    } else if (!ending.isFinished() || !cutLines.isEmpty()) {
      return unfinished(
          "every line is legal, but "
              + (cutLines.isEmpty()
                  ? ending.whatIsLeft()
                  : cutLines.get(0) + " stops in the middle of a line"),
          Json.object());
    }
    Result passed = result(Verdict.PASSED);
    if (configuration.spec().leadership() == Leadership.EXCLUSIVE) {
      passed =
          passed.withNote(
              "logs have no clock, so they cannot show whether two nodes led at one instant");
    }
    return new Report(passed, Json.object().put("finished", true));
  }

  private Report unexplained(ExplanationSearch search) {
    Diagnosis diagnosis = new Diagnosis(search.furthest());
    UnexplainedLine finding = diagnosis.first();
    LogLine entry = finding.entry();
    ObjectNode details =
        Json.object().put("file", entry.file().toString()).put("line", entry.line());
    details.put("node", configuration.id(finding.node()));
    String where =
        entry.place() + ": " + configuration.describe(finding.node()) + " " + words(entry);
    if (diagnosis.mayBeUnlogged(finding)) {
      return unfinished(
          where + ", but the sender's log ends before sending it, and some log has been cut short",
          details);
    } else if (!search.wasExhaustive() && !diagnosis.isCertain(finding)) {
      String reason =
          "there are too many ways to place the faults; try smaller budgets. The best explains all up to\n"
              + where
              + ", but "
              + finding.problem();
      return new Report(result(Verdict.INCONCLUSIVE).withReason(reason), details);
    }
    List<String> reason = new ArrayList<>(List.of(where + ", but " + finding.problem()));
    Answer expected = finding.expected();
    if (expected != null) {
      details.set("expected", expected.toJson());
      details.set("got", entry.answer().toJson());
      reason.add("expected: " + expected.toJson());
      reason.add("got:      " + entry.answer().toJson());
    }
    return violated(Property.CONFORMANCE, String.join("\n", reason), details);
  }

  private static String words(LogLine entry) {
    Input input = entry.input();
    if (input instanceof Input.Receive || input instanceof Input.Notice) {
      return "receives " + FinalState.describe(input) + " on port " + entry.port();
    } else if (input instanceof Input.Timeout timeout) {
      return "has timer " + timeout.name() + " fire";
    }
    return input == null ? "begins" : input instanceof Input.Start ? "starts" : "ends a round";
  }

  private Report violated(Property property, String reason, ObjectNode details) {
    details.put("property", property.label());
    Arrays.stream(configuration.ids()).forEach(details.putArray("ids")::add);
    return new Report(result(Verdict.VIOLATED).withReason(reason), details);
  }

  private Report unfinished(String why, ObjectNode details) {
    return new Report(
        result(Verdict.INCONCLUSIVE).withReason("the run is unfinished: " + why),
        details.put("finished", false));
  }

  private Result result(Verdict verdict) {
    return Result.of(verdict, ENGINE, scope)
        .with("lines", lines)
        .with("nodes", configuration.nodes());
  }
}
