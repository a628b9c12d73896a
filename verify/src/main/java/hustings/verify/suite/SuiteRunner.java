package hustings.verify.suite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.HaltException;
import hustings.model.InvalidInputException;
import hustings.verify.Result;
import hustings.verify.auto.Engines;
import hustings.verify.jpf.JpfEngine;
import hustings.verify.request.Options;
import hustings.verify.request.Request;
import hustings.verify.request.Response;
import hustings.verify.request.Runner;
import hustings.verify.suite.CheckOutcome.Status;
import hustings.verify.trace.Story;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs the checks of suites, and holds each to its expectation.
 *
 * @param defaults options for each check that does not set them
 * @param runner {@link Runner}, with whatever shows its progress
 */
public record SuiteRunner(Request defaults, Function<Request, Response> runner) {
  private static final int MOST_STEPS_TOLD = 100;
  private static final int LONGEST_FILE_STEM = 60;

  /**
   * Runs a whole suite.
   *
   * @param requireJpf a check that needs a missing JPF is inconclusive, and not skipped
   * @param traces a folder for the counterexamples
   * @param listener hears of each outcome as it comes
   */
  public List<CheckOutcome> run(
      Suite suite, boolean requireJpf, @Nullable Path traces, Consumer<CheckOutcome> listener) {
    List<CheckOutcome> outcomes = new ArrayList<>();
    for (SuiteCheck entry : suite.entries()) {
      Request request = entry.request(defaults);
      Optional<String> noJpf =
          request.get(Options.ENGINE) == Engines.JPF
              ? new JpfEngine(request.find(Options.JPF_HOME)).unavailable()
              : Optional.empty();
      Path trace = traces == null ? null : traces.resolve(traceName(entry, outcomes.size() + 1));
      CheckOutcome outcome =
          noJpf.isPresent()
              ? CheckOutcome.notRun(
                  entry, requireJpf ? Status.INCONCLUSIVE : Status.SKIPPED, noJpf.get())
              : run(entry, trace);
      outcomes.add(outcome);
      listener.accept(outcome);
    }
    return outcomes;
  }

  private static String traceName(SuiteCheck entry, int number) {
    String stem = entry.name().replaceAll("[^A-Za-z0-9]+", "-");
    return number
        + "-"
        + stem.substring(0, Math.min(stem.length(), LONGEST_FILE_STEM))
        + ".trace.json";
  }

  /**
   * Runs one check.
   *
   * @param file where to keep its counterexample, if it has one
   * @throws InvalidInputException if its request is refused
   */
  public CheckOutcome run(SuiteCheck entry, @Nullable Path file) {
    long began = System.nanoTime();
    Response response = respond(entry);
    double seconds = (System.nanoTime() - began) / 1e9;
    ObjectNode json = response.json();
    entry.notes().forEach(note -> json.withArrayProperty("notes").add(note));
    if (file != null && response.saveTrace(file)) {
      json.put("trace", file.toString());
    }
    Result result = response.result();
    List<String> problems = new ArrayList<>();
    if (!entry.expect().has("verdict") && result.verdict().exitCode() != 0) {
      problems.add("verdict: expected holds or passed, got " + result.verdict().label());
    }
    compare("", entry.expect(), json, problems);
    if (problems.isEmpty()) {
      return new CheckOutcome(entry, Status.OK, json, "", seconds);
    }
    Optional.ofNullable(result.reason()).ifPresent(problems::add);
    Optional.ofNullable(response.trace())
        .ifPresent(trace -> problems.add(Story.tell(trace, MOST_STEPS_TOLD)));
    Status status =
        switch (result.verdict()) {
          case INCONCLUSIVE -> Status.INCONCLUSIVE;
          case BROKEN -> Status.BROKEN;
          case HOLDS, PASSED, VIOLATED -> Status.FAILED;
        };
    return new CheckOutcome(entry, status, json, String.join("\n", problems), seconds);
  }

  private Response respond(SuiteCheck entry) {
    try {
      return runner.apply(entry.request(defaults).with(Options.TRACED, true));
    } catch (InvalidInputException e) {
      throw new InvalidInputException("check '" + entry.name() + "': " + e.getMessage(), e);
    } catch (HaltException | OutOfMemoryError e) {
      return Response.stopped(e, entry.commandLine());
    }
  }

  /** Fields that the expectation leaves out may be anything. */
  private static void compare(
      String path, JsonNode expected, JsonNode found, List<String> problems) {
    // As text, since a number is the same whether it was held as an int or a long.
    if (expected.isObject()) {
      for (Map.Entry<String, JsonNode> field : expected.properties()) {
        String inner = path.isEmpty() ? field.getKey() : path + "." + field.getKey();
        compare(inner, field.getValue(), found.path(field.getKey()), problems);
      }
    } else if (!expected.toString().equals(found.toString())) {
      problems.add(
          path + ": expected " + expected + ", got " + (found.isMissingNode() ? "nothing" : found));
    }
  }
}
