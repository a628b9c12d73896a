package hustings.verify.api;

import static java.util.stream.Collectors.joining;

import hustings.verify.Result;
import hustings.verify.Scopes;
import hustings.verify.Verdict;
import hustings.verify.suite.CheckOutcome;
import hustings.verify.trace.Story;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Turns a result that is not the expected one into a failed test. */
final class Expectation {
  private static final int MOST_STEPS_TOLD = 200;

  private Expectation() {}

  static Result verdict(Result result, Verdict... accepted) {
    if (!List.of(accepted).contains(result.verdict())) {
      throw failure(Stream.of(accepted).map(Verdict::label).collect(joining(" or ")), result);
    }
    return result;
  }

  static Result violation(Result result, String property) {
    if (!property.equals(result.property())) {
      throw failure("a violation of " + property, result);
    }
    return result;
  }

  static List<CheckOutcome> suite(List<CheckOutcome> outcomes) {
    if (CheckOutcome.verdict(outcomes) != Verdict.PASSED) {
      throw new AssertionError(
          outcomes.stream()
              .filter(outcome -> outcome.status() != CheckOutcome.Status.OK)
              .map(
                  outcome ->
                      "%s: %s\n%s"
                          .formatted(
                              outcome.entry().name(), outcome.status().label(), outcome.detail()))
              .collect(joining("\n")));
    }
    return outcomes;
  }

  private static AssertionError failure(String expected, Result result) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "expected "
            + expected
            + ", but the verdict is "
            + result.verdict().label()
            + (result.property() == null ? "" : ": " + result.property()));
    lines.add("scope: " + result.scope());
    lines.addAll(result.notes());
    if (result.reason() != null) {
      lines.add(result.reason());
    }
    Trace trace = result.trace();
    if (trace != null) {
      lines.add("Counterexample: " + Scopes.describe(trace.configuration()));
      lines.add(Story.tell(trace, MOST_STEPS_TOLD));
    }
    return new AssertionError(String.join("\n", lines));
  }
}
