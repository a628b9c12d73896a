package hustings.verify.jpf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.network.Property;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.jpf.driver.Report;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The reading and comparison of a run's output, line by line. Nothing here runs JPF. */
class JpfOutputTest {
  private static final List<String> WHOLE =
      List.of(
          Report.STATE + 1,
          Report.TRANSITION + 30,
          Report.STATE + 4,
          Report.TRANSITION + 50,
          "no errors detected",
          "states:             new=7,visited=2,backtracked=9,end=1",
          "instructions:       900");

  private static JpfOutput read(List<String> lines) {
    JpfOutput printed = new JpfOutput();
    lines.forEach(printed::read);
    return printed;
  }

  private static Graph expected() {
    Graph graph = new Graph();
    graph.addState(4);
    graph.addState(1);
    graph.addTransition(50);
    graph.addTransition(30);
    return graph;
  }

  private static void assertRefused(List<String> lines, String words) {
    assertThatThrownBy(() -> read(lines).requireCovers(expected(), "explore"))
        .isInstanceOf(JpfException.class)
        .hasMessageContaining(words);
  }

  private static List<String> replacing(int index, String line) {
    List<String> lines = new ArrayList<>(WHOLE);
    lines.set(index, line);
    return lines;
  }

  private static List<String> adding(String... more) {
    List<String> lines = new ArrayList<>(WHOLE);
    lines.addAll(List.of(more));
    return lines;
  }

  @Test
  void theSameMembersInAnotherOrderAreEnough() throws JpfException {
    JpfOutput printed = read(replacing(0, "a handler's text" + WHOLE.get(0)));
    printed.requireCovers(expected(), "explore");
    assertThat(printed.graph().states()).isEqualTo(2);
    assertThat(printed.graph().transitions()).isEqualTo(2);
    Result earlier = Result.of(Verdict.HOLDS, "jpf", "a scope").with("jpfStates", 10);
    assertThat(printed.addFiguresTo(earlier).figures())
        .containsEntry("jpfStates", 17L)
        .containsEntry("jpfRevisits", 2L)
        .containsEntry("jpfInstructions", 900L);
  }

  @Test
  void everyLineIsNeeded() {
    assertRefused(replacing(0, ""), "covered 1 states and 2 transitions");
    assertRefused(replacing(1, ""), "covered 2 states and 1 transitions");
    for (int index = 4; index < WHOLE.size(); index++) {
      assertRefused(replacing(index, ""), "it stopped without a result");
    }
  }

  @Test
  void aDifferentRepeatedOrExtraMemberIsRefused() {
    assertRefused(replacing(0, Report.STATE + 2), "different ones. A handler may");
    assertRefused(replacing(1, Report.TRANSITION + 31), "different ones");
    assertRefused(adding(WHOLE.get(0)), "covered 3 states");
    assertRefused(adding(Report.TRANSITION + 0), "went beyond");
  }

  @Test
  void statesWhoseFingerprintsAddUpAlikeStillDiffer() {
    List<String> lines = replacing(0, Report.STATE + 2);
    lines.set(2, Report.STATE + 3);
    assertRefused(lines, "different ones");
  }

  @Test
  void aViolationIsRefusedEvenIfAllWasCovered() {
    List<String> lines =
        adding(Report.CHOICE + 2, Report.LOOP + 1, Report.VIOLATION + "termination goes round");
    assertRefused(lines, "does not replay outside it: termination goes round");
    assertThat(read(lines).choices()).containsExactly(2);
    assertThat(read(lines).loopStart()).isEqualTo(1);
    assertThat(read(lines).sawBroken(Property.TERMINATION)).isTrue();
  }

  @Test
  void theFirstFewTroublesAreQuotedOnce() {
    List<String> lines =
        List.of("[SEVERE] a", "[SEVERE] a", Report.STATE + "x", Report.MARK + "?", "Error: late");
    assertThatThrownBy(() -> read(lines).requireCovers(expected(), "explore"))
        .hasMessage("JPF failed: [SEVERE] a; " + Report.STATE + "x; " + Report.MARK + "?");
  }
}
