package hustings.verify.suite;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.verify.Verdict;
import hustings.verify.json.Json;
import java.util.List;
import java.util.Locale;

/**
 * How one check of a suite went.
 *
 * @param result the command's JSON
 * @param detail for anything but {@code OK}: why, with the story of an unexpected counterexample
 */
public record CheckOutcome(
    SuiteCheck entry, Status status, JsonNode result, String detail, double seconds) {
  /** From best to worst. */
  public enum Status {
    OK,
    SKIPPED,
    /** No answer, where one was expected. */
    INCONCLUSIVE,
    BROKEN,
    /** An answer, but not the expected one. */
    FAILED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static CheckOutcome notRun(SuiteCheck entry, Status status, String why) {
    return new CheckOutcome(entry, status, Json.object(), why, 0);
  }

  public static long count(List<CheckOutcome> outcomes, Status status) {
    return outcomes.stream().filter(outcome -> outcome.status == status).count();
  }

  /** The verdict on a whole suite. It is never {@code holds}: it speaks of expectations. */
  public static Verdict verdict(List<CheckOutcome> outcomes) {
    if (count(outcomes, Status.FAILED) > 0) {
      return Verdict.VIOLATED;
    } else if (count(outcomes, Status.BROKEN) > 0) {
      return Verdict.BROKEN;
    }
    boolean answered = count(outcomes, Status.INCONCLUSIVE) == 0 && count(outcomes, Status.OK) > 0;
    return answered ? Verdict.PASSED : Verdict.INCONCLUSIVE;
  }
}
