package hustings.cli.compare;

import hustings.model.algorithms.Algorithms;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import hustings.verify.scope.IdOrders;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Simulator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tables I to VIII and Figure 1 of Saraswat's paper. */
final class RingFigures {
  private static final int[] SIZES = {2, 4, 8, 16};
  private static final List<String> TABLE_FOR_SIZE = List.of("V", "VI", "VII", "VIII");

  private static final String METHOD =
      "Rings of N nodes in lock-step, with all nodes starting. Like the paper, the counts leave out the announcement. The paper's times are whole MPI runs, and cannot be reproduced; the steps stand in for them.";
  private static final String SHORTCUT =
      "Only van-leeuwen-tan-shortcut sends the paper's 3N-1 messages, and it can elect two leaders, as on the ring 1,2,7,3,4,8,5,6. Ascending ids are also its best case.";
  private static final String SAFE =
      "The correct van-leeuwen-tan lets the last chase go one hop further, so it sends 3N.";
  private static final String UNEVEN =
      "Tables V to VIII set this, the worst case of Chang-Roberts, against the best case of the two-way election.";
  private static final String ANNOUNCEMENT =
      "This cell alone includes the announcement: 3 tokens and 2 elected messages.";
  private static final String STATIC =
      "This is 2N(D+1) on a ring that does not change. When it does, the published rules fail; manet is the repair.";

  private static final Series LELANN = new Series("lelann", "ascending");
  private static final Series BEST = new Series("chang-roberts", "ascending");
  private static final Series WORST = new Series("chang-roberts", "descending");
  private static final Series TWO_WAY = new Series("van-leeuwen-tan-shortcut", "ascending");
  private static final Series TWO_WAY_SAFE = new Series("van-leeuwen-tan", "ascending");
  private static final Series AD_HOC = new Series("manet-published", "ascending");

  private record Series(String algorithm, String ids) {
    Run run(int nodes) {
      return new Simulator(
              new Configuration(
                  Algorithms.named(algorithm),
                  Topologies.ring(nodes),
                  IdOrders.parse(ids).orders(nodes, false).get(0),
                  Conditions.DEFAULT.with(Starters.ALL)))
          .run();
    }
  }

  private final List<PublishedFigure> figures = new ArrayList<>();

  private RingFigures() {}

  static PublishedFigure.Paper paper() {
    RingFigures tables = new RingFigures();
    tables.row("I", LELANN, "4 16 64 256", ".513 .520 .538 .572", null, null);
    tables.row("II", BEST, "3 7 15 31", ".515 .521 .544 .576", null, null);
    tables.row("III", TWO_WAY, "5 11 23 47", ".513 .522 .540 .575", null, SHORTCUT);
    tables.row("III", TWO_WAY_SAFE, "5 11 23 47", ".513 .522 .540 .575", SAFE, null);
    tables.row("IV", AD_HOC, "8 24 80 288", ".530 .533 .545 .579", null, STATIC);
    int byAlgorithm = tables.figures.size();
    tables.row(null, LELANN, "4 16 64 256", ".513 .520 .538 .572", null, null);
    tables.row(null, WORST, "5 10 36 136", ".515 .521 .544 .576", ANNOUNCEMENT, UNEVEN);
    tables.row(null, TWO_WAY, "5 11 23 47", ".514 .517 .540 .574", null, SHORTCUT);
    tables.row(null, AD_HOC, "8 24 80 288", ".530 .533 .545 .579", null, STATIC);
    tables
        .figures
        .subList(byAlgorithm, tables.figures.size())
        .sort(Comparator.comparingInt(PublishedFigure::size));
    return new PublishedFigure.Paper(
        "Saraswat",
        "Comparison of Various Leader Election Algorithms on Basis of Time and Message Complexity",
        METHOD,
        tables.figures);
  }

  /**
   * Adds the paper's messages and seconds at each size.
   *
   * @param table null where each size has a table of its own
   */
  private void row(
      @Nullable String table,
      Series series,
      String messages,
      String seconds,
      @Nullable String explanation,
      @Nullable String caveat) {
    for (int column = 0; column < SIZES.length; column++) {
      Run run = series.run(SIZES[column]);
      figures.add(
          new PublishedFigure(
              "Table " + (table == null ? TABLE_FOR_SIZE.get(column) : table),
              series.algorithm() + ", " + series.ids(),
              SIZES[column],
              Long.parseLong(messages.split(" ", -1)[column]),
              counted(run),
              new PublishedFigure.Timing("0" + seconds.split(" ", -1)[column], run.steps()),
              explanation,
              caveat));
    }
  }

  private static long counted(Run run) {
    return run.messages() - run.messages("elected");
  }

  /** Figure 1, from measured values. */
  static Chart chart(Chart.Measure measure, Provenance provenance) {
    Chart chart = new Chart("Saraswat's Figure 1, measured", measure, provenance);
    for (Series series : List.of(AD_HOC, LELANN, WORST, TWO_WAY)) {
      Map<Cost.Case, List<Chart.Point>> cases = new LinkedHashMap<>();
      cases.put(Cost.Case.WORST, points(series, measure));
      if (series.equals(WORST)) {
        cases.put(Cost.Case.BEST, points(BEST, measure));
      }
      chart.add(series.algorithm(), cases);
    }
    return chart;
  }

  private static List<Chart.Point> points(Series series, Chart.Measure measure) {
    List<Chart.Point> points = new ArrayList<>();
    for (int nodes : SIZES) {
      Run run = series.run(nodes);
      long value = measure == Chart.Measure.STEPS ? run.steps() : counted(run);
      points.add(new Chart.Point(nodes, (double) value));
    }
    return points;
  }
}
