package hustings.cli.programs;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.report.Table;
import hustings.verify.Verdict;
import hustings.verify.json.Json;
import hustings.verify.suite.CheckOutcome;
import hustings.verify.suite.CheckOutcome.Status;
import hustings.verify.trace.Story;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How one submission did, with an outcome for each check of the suite. */
record Grade(Submission submission, List<CheckOutcome> outcomes) {
  private static final String[] COLUMNS = {
    "program", "verdict", "ok", "checks", "check", "property", "ids", "detail", "trace"
  };

  Verdict verdict() {
    return CheckOutcome.verdict(outcomes);
  }

  /** The first of its worst outcomes, unless all is well. */
  Optional<CheckOutcome> failure() {
    return outcomes.stream()
        .filter(outcome -> outcome.status().compareTo(Status.SKIPPED) > 0)
        .reduce((first, next) -> next.status().compareTo(first.status()) > 0 ? next : first);
  }

  /** The row, without the fields that do not apply. */
  ObjectNode json() {
    ObjectNode json = Json.object().put("program", submission.file().toString());
    json.put("verdict", verdict().label()).put("ok", CheckOutcome.count(outcomes, Status.OK));
    json.put("checks", outcomes.size());
    failure()
        .ifPresent(
            failure -> {
              JsonNode result = failure.result();
              json.put("check", failure.entry().name());
              json.put("detail", result.path("reason").asText(failure.detail()));
              Stream.of("property", "ids", "detail", "trace")
                  .filter(result::has)
                  .forEach(field -> json.set(field, result.get(field)));
            });
    return json;
  }

  /** A line for each submission, whatever its detail holds. */
  static String csv(List<Grade> grades) {
    Table table = new Table(COLUMNS);
    for (Grade grade : grades) {
      JsonNode json = grade.json();
      table.add(Stream.of(COLUMNS).map(json::path).map(Grade::cell).toArray());
    }
    return table.csv();
  }

  private static String cell(JsonNode value) {
    return value.isArray()
        ? value.valueStream().map(JsonNode::asText).collect(joining(" "))
        : value.asText().lines().map(String::strip).map(Story::printable).collect(joining(" | "));
  }
}
