package hustings.verify.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.verify.Figure;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Scope;
import hustings.verify.Verdict;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SummaryTest {
  private static Result item(Verdict verdict) {
    return Result.of(verdict, "explore", "an item");
  }

  private static Result fold(long expected, Result... items) {
    Summary summary = new Summary("items", expected, true);
    Stream.of(items).forEach(summary::add);
    return summary.result("the job", Reason.OUT_OF_TIME);
  }

  @ParameterizedTest
  @CsvSource({
    "HOLDS, HOLDS, HOLDS",
    "PASSED, HOLDS, PASSED",
    "HOLDS, PASSED, PASSED",
    "PASSED, INCONCLUSIVE, INCONCLUSIVE",
    "INCONCLUSIVE, HOLDS, INCONCLUSIVE",
    "INCONCLUSIVE, VIOLATED, VIOLATED",
    "HOLDS, BROKEN, BROKEN"
  })
  void theWorstItemDecides(Verdict first, Verdict second, Verdict whole) {
    assertThat(fold(2, item(first), item(second)).verdict()).isEqualTo(whole);
  }

  @Test
  void figuresAreSummedButMaximaKept() {
    Figure depth = new Figure(Figure.Kind.MAXIMUM, "depth");
    Result one = item(Verdict.HOLDS).with("states", 3).with(depth, 5);
    Result other = item(Verdict.HOLDS).with("states", 4).with(depth, 2);
    assertThat(fold(2, one, other).figures())
        .isEqualTo(Map.of("items", 2L, "states", 7L, "maxDepth", 5L));
  }

  @Test
  void theReasonIsTheFirstOpenItemsOrTheFailures() {
    Result first = item(Verdict.INCONCLUSIVE).withReason("first");
    Result second = item(Verdict.INCONCLUSIVE).withReason("second");
    assertThat(fold(1, first).reason()).isEqualTo("first");
    assertThat(fold(2, first, second).reason())
        .isEqualTo("2 of 2 items are undecided, the first being an item\nfirst");
    assertThat(fold(3, first, item(Verdict.BROKEN).withReason("it died")).reason())
        .isEqualTo("it died");
  }

  @Test
  void enginesAndTheFirstNotesAreKept() {
    Result[] items = new Result[10];
    for (int index = 0; index < items.length; index++) {
      items[index] =
          Result.of(Verdict.HOLDS, index < 5 ? "explore" : "prove", "an item")
              .withNote("n" + index);
    }
    assertThat(fold(10, items).engine()).isEqualTo("explore and prove");
    assertThat(fold(10, items).notes()).hasSize(8).startsWith("n0");
  }

  @Test
  void samplesBeyondTheScopeNeitherWeakenNorGiveHolds() {
    Result sample = Result.of(Verdict.PASSED, "hunt", new Scope("a sample", true));
    assertThat(fold(2, item(Verdict.HOLDS), sample).verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(fold(2, item(Verdict.HOLDS), sample).figure("items")).isEqualTo(1);
    assertThat(fold(1, sample).verdict()).isEqualTo(Verdict.PASSED);
    assertThat(fold(3, item(Verdict.HOLDS), sample).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void theLimitsThatItemsReachedAreTheJobs() {
    Result job = fold(2, item(Verdict.INCONCLUSIVE).withReason(Reason.OUT_OF_MEMORY));
    assertThat(Reason.Limit.values())
        .filteredOn(job::reached)
        .containsExactly(Reason.Limit.TIME, Reason.Limit.MEMORY);
  }

  @Test
  void storedItemsKeepTheirKindsOfFigureAndOfScope() {
    Result sample =
        Result.of(Verdict.PASSED, "hunt", new Scope("a sample", true))
            .with(Figure.SAMPLES, 1)
            .with("maxima", 2)
            .with(new Figure(Figure.Kind.MAXIMUM, "nodes"), 3)
            .with(new Figure(Figure.Kind.COVERAGE, "1To4Nodes"), 1)
            .with(new Figure(Figure.Kind.COVERAGE, "lateStarts"), 0);
    assertThat(ResultJson.read(ResultJson.write(0, sample))).isEqualTo(sample);
  }
}
