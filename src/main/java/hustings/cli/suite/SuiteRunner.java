package hustings.cli.suite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.Commands;
import hustings.cli.Main;
import hustings.model.InvalidInputException;
import hustings.verify.Verdict;
import hustings.verify.json.Json;
import hustings.verify.trace.Story;
import hustings.verify.trace.TraceFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs an entry through the command line itself, so that a suite can ask for all that a user can.
 *
 * @param options for each entry that does not set them, by name without dashes
 * @param progress where the command's progress goes
 */
public record SuiteRunner(Map<String, String> options, PrintWriter progress) {
  private static final int MOST_STEPS_TOLD = 100;

  /**
   * Runs an entry.
   *
   * @param trace where to keep its counterexample, if it has one
   * @throws InvalidInputException if the command refuses its input
   */
  public CheckOutcome run(SuiteCheck entry, @Nullable Path trace) {
    try {
      if (trace != null) {
        return runKeeping(entry, trace);
      }
      Path scratch = Files.createTempFile("hustings", ".trace.json");
      try {
        CheckOutcome outcome = runKeeping(entry, scratch);
        ((ObjectNode) outcome.result()).remove("trace");
        return outcome;
      } finally {
        Files.delete(scratch);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private CheckOutcome runKeeping(SuiteCheck entry, Path trace) throws IOException {
    Map<String, String> all = new LinkedHashMap<>(options);
    all.put("trace", trace.toString());
    all.keySet().retainAll(Commands.optionsOf(entry.command()));
    List<String> arguments = entry.arguments(all);
    arguments.add("--json");
    StringWriter out = new StringWriter();
    long began = System.nanoTime();
    try {
      Main.runOrThrow(new PrintWriter(out), progress, arguments);
    } catch (InvalidInputException e) {
      throw new InvalidInputException("check '" + entry.name() + "': " + e.getMessage(), e);
    }
    double seconds = (System.nanoTime() - began) / 1e9;
    JsonNode result = Json.mapper().readTree(out.toString());
    List<String> problems = problems(entry.expect(), result);
    if (problems.isEmpty()) {
      return new CheckOutcome(entry, CheckOutcome.Status.OK, result, "", seconds);
    }
    if (result.has("reason")) {
      problems.add(result.get("reason").asText());
    }
    if (result.has("trace")) {
      problems.add(Story.tell(TraceFile.read(trace), MOST_STEPS_TOLD));
    }
    return new CheckOutcome(entry, status(result), result, String.join("\n", problems), seconds);
  }

  private static List<String> problems(JsonNode expect, JsonNode result) {
    List<String> problems = new ArrayList<>();
    if (!expect.has("verdict") && !is(result, Verdict.HOLDS) && !is(result, Verdict.PASSED)) {
      problems.add("verdict: expected holds or passed, got " + result.path("verdict").asText());
    }
    compare("", expect, result, problems);
    return problems;
  }

  /** Fields that the expectation leaves out may be anything. */
  private static void compare(
      String path, JsonNode expected, JsonNode found, List<String> problems) {
    if (expected.isObject()) {
      for (Map.Entry<String, JsonNode> field : expected.properties()) {
        String inner = path.isEmpty() ? field.getKey() : path + "." + field.getKey();
        compare(inner, field.getValue(), found.path(field.getKey()), problems);
      }
    } else if (!expected.equals(found)) {
      problems.add(
          path + ": expected " + expected + ", got " + (found.isMissingNode() ? "nothing" : found));
    }
  }

  private static CheckOutcome.Status status(JsonNode result) {
    if (is(result, Verdict.INCONCLUSIVE)) {
      return CheckOutcome.Status.INCONCLUSIVE;
    }
    return is(result, Verdict.BROKEN) ? CheckOutcome.Status.BROKEN : CheckOutcome.Status.FAILED;
  }

  private static boolean is(JsonNode result, Verdict verdict) {
    return result.path("verdict").asText().equals(verdict.label());
  }
}
