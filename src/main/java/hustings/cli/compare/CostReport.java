package hustings.cli.compare;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.report.Table;
import hustings.verify.json.Json;
import hustings.verify.trace.Story;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.text.WordUtils;

/** A comparison's costs, for the cases that were asked for. */
record CostReport(Comparison comparison, Set<Cost.Case> cases, Provenance provenance)
    implements Findings {
  private static final String COLUMNS =
      "algorithm,topology,nodes,links,ids,order,tried,everyOrder,steps,messages";

  private List<Cost> costs() {
    return comparison.costs().stream().filter(cost -> cases.contains(cost.ids())).toList();
  }

  @Override
  public String text() {
    List<String> header =
        new ArrayList<>(
            List.of(
                "network", "nodes", "algorithm", "ids", "messages", "steps", "order", "by kind"));
    int afterSteps = header.indexOf("steps") + 1;
    if (comparison.tossedCoins()) {
      header.add(afterSteps, "attempts");
    }
    Table table = new Table(header.toArray(String[]::new));
    for (Cost cost : costs()) {
      List<Object> row =
          new ArrayList<>(
              List.of(
                  cost.topology(),
                  cost.topology().nodes(),
                  cost.algorithm(),
                  cost.ids().label(),
                  figure(cost.messages()),
                  figure(cost.steps()),
                  cost.chosen(),
                  cost.byKind().entrySet().stream()
                      .map(kind -> figure(kind.getValue()) + " " + kind.getKey())
                      .collect(joining(", "))));
      if (comparison.tossedCoins()) {
        row.add(afterSteps, attempts(cost));
      }
      table.add(row.toArray());
    }
    List<String> lines = new ArrayList<>(List.of(table.text(), ""));
    failures().forEach(failure -> lines.add(Story.printable(failure)));
    lines.add(WordUtils.wrap(comparison.method(), PapersReport.WIDTH, "\n", false));
    lines.add(provenance.text());
    return String.join("\n", lines);
  }

  @Override
  public String csv() {
    List<String> kinds =
        costs().stream().flatMap(cost -> cost.byKind().keySet().stream()).distinct().toList();
    List<String> header = new ArrayList<>(List.of(COLUMNS.split(",", -1)));
    kinds.forEach(kind -> header.add("messages." + kind));
    if (comparison.tossedCoins()) {
      header.add("attempts");
    }
    List<ObjectNode> rows = new ArrayList<>();
    for (Cost cost : costs()) {
      ObjectNode row = row(cost).put("messages", figure(cost.messages()));
      kinds.forEach(
          kind -> row.put("messages." + kind, figure(cost.byKind().getOrDefault(kind, 0.0))));
      rows.add(row);
    }
    return provenance.csv(header, rows);
  }

  /** What the CSV and the JSON give alike. */
  private ObjectNode row(Cost cost) {
    ObjectNode row = Json.object().put("algorithm", cost.algorithm());
    row.put("topology", cost.topology().name()).put("nodes", cost.topology().nodes());
    row.put("links", cost.topology().links().size()).put("ids", cost.ids().label());
    row.put("order", cost.chosen()).put("tried", cost.tried());
    row.put("everyOrder", cost.everyOrder()).put("steps", figure(cost.steps()));
    return comparison.tossedCoins() ? row.put("attempts", attempts(cost)) : row;
  }

  private static BigDecimal attempts(Cost cost) {
    return figure(cost.attempts(), 3);
  }

  @Override
  public ObjectNode json() {
    ObjectNode json = provenance.json().put("verdict", comparison.verdict().label());
    json.put("method", comparison.method());
    ArrayNode rows = json.putArray("rows");
    for (Cost cost : costs()) {
      ObjectNode row = rows.addObject().setAll(row(cost));
      ObjectNode byKind =
          row.putObject("messages").put("total", figure(cost.messages())).putObject("byKind");
      cost.byKind().forEach((kind, count) -> byKind.put(kind, figure(count)));
    }
    failures().forEach(json.putArray("failures")::add);
    return json;
  }

  /** A line for each algorithm, family of networks and case; one in all where the cases agree. */
  @Override
  public Chart chart(Chart.Measure measure) {
    boolean oneFamily = costs().stream().map(CostReport::family).distinct().count() == 1;
    Map<String, Map<Cost.Case, List<Chart.Point>>> groups = new LinkedHashMap<>();
    for (Cost cost : costs()) {
      double value = measure == Chart.Measure.STEPS ? cost.steps() : cost.messages();
      groups
          .computeIfAbsent(
              cost.algorithm() + (oneFamily ? "" : " on " + family(cost)),
              unused -> new LinkedHashMap<>())
          .computeIfAbsent(cost.ids(), unused -> new ArrayList<>())
          .add(new Chart.Point(cost.topology().nodes(), value));
    }
    Chart chart =
        new Chart(
            "Elections" + (oneFamily ? " on " + family(costs().get(0)) : ""), measure, provenance);
    groups.forEach(chart::add);
    return chart;
  }

  private static String family(Cost cost) {
    return cost.topology().name().replaceFirst(":\\d.*", "");
  }

  /** Whole where it is whole, and otherwise to so many decimals. */
  private static BigDecimal figure(double value, int decimals) {
    return BigDecimal.valueOf(value).setScale(value % 1 == 0 ? 0 : decimals, RoundingMode.HALF_UP);
  }

  private static BigDecimal figure(double value) {
    return figure(value, 1);
  }

  @Override
  public List<String> failures() {
    return comparison.failures();
  }

  @Override
  public int exitCode() {
    return comparison.verdict().exitCode();
  }
}
