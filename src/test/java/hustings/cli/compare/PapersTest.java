package hustings.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Cli;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PapersTest {
  private static final JsonNode REPORT = Cli.run("compare --papers --json").json();

  @Test
  void everyDifferenceIsExplained() {
    assertThat(REPORT.get("verdict").asText()).isEqualTo("passed");
    assertThat(REPORT.findParents("agrees"))
        .hasSize(88)
        .allMatch(figure -> figure.get("agrees").asBoolean() || figure.has("note"));
  }

  @Test
  void ofTheEightTablesOnlyOneCellAndTheRepairedElectionDiffer() {
    JsonNode figures = REPORT.at("/papers/0/figures");
    assertThat(figures.findValuesAsText("place").stream().distinct()).hasSize(8);
    assertThat(
            figures
                .valueStream()
                .filter(figure -> !figure.get("agrees").asBoolean())
                .map(figure -> figure.get("published") + " is " + figure.get("measured")))
        .containsExactly("5 is 6", "11 is 12", "23 is 24", "47 is 48", "5 is 3");
  }

  /** These are the formulas that the explanations quote. */
  @ParameterizedTest
  @ValueSource(longs = {2, 3})
  void theHivesMeasuredFiguresFollowTheirFormulas(long t) {
    long elected = 36 * t * t * t - 36 * t * t + 6 * t + 1;
    long results = 4 * t * t - 6 * t + 2;
    long layers = 2 * t - 1 - t % 2;
    assertThat(measured("5.1.1", t))
        .containsExactly(
            8 * t * t - 14 * t + 6,
            t * (2 * t - 1) * (8 * t - 2),
            results,
            4 * (t - 1),
            elected,
            52 * t * t * t - 36 * t * t - 8 * t + 5);
    long arcs = t * (2 * t - 1) * (8 * t - 2) * (8 * t - 2);
    assertThat(measured("5.1.2", t).get(1)).isBetween(arcs - 2, arcs);
    assertThat(measured("5.2.1", t))
        .startsWith(4 * t - 3, 4 * t - 1, 8 * t - 2, 2 * t - 2, layers, 3 * t);
    assertThat(measured("5.2.2", t))
        .containsExactly(2 * t - 2, 4 * t - 1, 2 * t - 2, layers, 3 * t, 9 * t - 3 + layers);
  }

  private static List<Long> measured(String section, long size) {
    return REPORT
        .at("/papers/1/figures")
        .valueStream()
        .filter(
            row -> row.get("place").asText().endsWith(section) && row.get("size").asLong() == size)
        .map(row -> row.get("measured").asLong())
        .toList();
  }

  @Test
  void aDifferenceWithNoExplanationDoesNotPass() {
    PublishedFigure odd = new PublishedFigure("Table I", "lelann", 2, 4, 5, null, null, "a caveat");
    PapersReport report =
        new PapersReport(
            List.of(new PublishedFigure.Paper("Author", "Title", "Method", List.of(odd))),
            Provenance.of(List.of("compare"), 1));
    assertThat(report.exitCode()).isEqualTo(3);
    assertThat(report.text()).contains("differs", "has no explanation").doesNotContain("a caveat");
    assertThat(report.csv()).contains("Author,Table I,lelann,2,4,5,false");
  }
}
