package hustings.cli.compare;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.report.Table;
import hustings.verify.Verdict;
import hustings.verify.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.text.WordUtils;

/** Every published figure beside the measured one, with the reason for each difference. */
final class PapersReport implements Findings {
  static final int WIDTH = 100;
  private static final String SECONDS = "publishedSeconds";

  private final Provenance provenance;
  private final List<PublishedFigure.Paper> papers;

  PapersReport(List<PublishedFigure.Paper> papers, Provenance provenance) {
    this.papers = papers;
    this.provenance = provenance;
  }

  @Override
  public String text() {
    List<String> lines = new ArrayList<>();
    for (PublishedFigure.Paper paper : papers) {
      List<String> notes =
          paper.figures().stream()
              .map(PublishedFigure::note)
              .filter(Objects::nonNull)
              .distinct()
              .toList();
      lines.add(paper.author() + ", " + paper.title());
      lines.add(WordUtils.wrap(paper.method(), WIDTH, "\n", false) + "\n");
      lines.add(table(paper.figures(), notes) + "\n");
      for (int index = 0; index < notes.size(); index++) {
        String note = WordUtils.wrap(notes.get(index), WIDTH - 5, "\n     ", false);
        lines.add("%-5s%s".formatted("[" + (index + 1) + "]", note));
      }
      lines.add("");
    }
    lines.addAll(failures());
    lines.add(provenance.text());
    return String.join("\n", lines);
  }

  private static String table(List<PublishedFigure> figures, List<String> notes) {
    Table table =
        figures.get(0).timing() == null
            ? new Table("where", "what", "t", "published", "measured", "")
            : new Table(
                "where", "messages of", "N", "published", "measured", "", "seconds", "steps");
    for (PublishedFigure figure : figures) {
      String note = figure.note() == null ? "" : " [" + (notes.indexOf(figure.note()) + 1) + "]";
      List<Object> row = new ArrayList<>(List.of(figure.place(), figure.what(), figure.size()));
      row.addAll(List.of(figure.published(), figure.measured()));
      row.add((figure.agrees() ? "same" : "differs") + note);
      PublishedFigure.Timing timing = figure.timing();
      if (timing != null) {
        row.addAll(List.of(timing.publishedSeconds(), timing.measuredSteps()));
      }
      table.add(row.toArray());
    }
    return table.text();
  }

  /** The seconds are text, so that the CSV keeps the paper's digits. */
  private static ObjectNode row(PublishedFigure figure) {
    ObjectNode row = Json.object().put("place", figure.place()).put("what", figure.what());
    row.put("size", figure.size()).put("published", figure.published());
    row.put("measured", figure.measured()).put("agrees", figure.agrees());
    PublishedFigure.Timing timing = figure.timing();
    if (timing != null) {
      row.put(SECONDS, timing.publishedSeconds()).put("steps", timing.measuredSteps());
    }
    return figure.note() == null ? row : row.put("note", figure.note());
  }

  @Override
  public String csv() {
    List<ObjectNode> rows = new ArrayList<>();
    for (PublishedFigure.Paper paper : papers) {
      for (PublishedFigure figure : paper.figures()) {
        rows.add(row(figure).put("paper", paper.author()));
      }
    }
    String header = "paper,place,what,size,published,measured,agrees,publishedSeconds,steps,note";
    return provenance.csv(List.of(header.split(",", -1)), rows);
  }

  @Override
  public ObjectNode json() {
    ObjectNode json = provenance.json().put("verdict", verdict().label());
    ArrayNode list = json.putArray("papers");
    for (PublishedFigure.Paper paper : papers) {
      ObjectNode entry = list.addObject().put("author", paper.author()).put("title", paper.title());
      ArrayNode rows = entry.put("method", paper.method()).putArray("figures");
      for (PublishedFigure figure : paper.figures()) {
        ObjectNode row = row(figure);
        if (row.has(SECONDS)) {
          row.put(SECONDS, row.get(SECONDS).asDouble());
        }
        rows.add(row);
      }
    }
    failures().forEach(json.putArray("failures")::add);
    return json;
  }

  @Override
  public Chart chart(Chart.Measure measure) {
    return RingFigures.chart(measure, provenance);
  }

  @Override
  public List<String> failures() {
    return papers.stream()
        .flatMap(paper -> paper.figures().stream())
        .filter(PublishedFigure::isUnexplained)
        .map(
            figure ->
                "%s, %s, size %s: the difference has no explanation"
                    .formatted(figure.place(), figure.what(), figure.size()))
        .toList();
  }

  private Verdict verdict() {
    return failures().isEmpty() ? Verdict.PASSED : Verdict.INCONCLUSIVE;
  }

  @Override
  public int exitCode() {
    return verdict().exitCode();
  }
}
