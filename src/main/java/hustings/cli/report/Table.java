package hustings.cli.report;

import hustings.verify.trace.Story;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Rows under a header, as aligned text or as CSV. */
public final class Table {
  private static final Pattern FORMULA = Pattern.compile("(?s)(?!-?[\\d.]+$)\\s*[=+\\-@\\t\\r].*");

  private final List<List<String>> rows = new ArrayList<>();

  public Table(String... header) {
    rows.add(List.of(header));
  }

  public Table add(Object... cells) {
    rows.add(Stream.of(cells).map(String::valueOf).toList());
    return this;
  }

  public String text() {
    int[] widths = new int[rows.get(0).size()];
    List<List<String>> shown =
        rows.stream().map(row -> row.stream().map(Story::printable).toList()).toList();
    for (List<String> row : shown) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : shown) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        line.append(row.get(column))
            .append(" ".repeat(widths[column] - row.get(column).length() + 2));
      }
      lines.add(line.toString().stripTrailing());
    }
    return String.join("\n", lines);
  }

  /** A cell that a spreadsheet would run as a formula gets a leading apostrophe. */
  public String csv() {
    StringBuilder text = new StringBuilder();
    try (CSVPrinter printer =
        new CSVPrinter(text, CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get())) {
      for (List<String> row : rows) {
        printer.printRecord(
            row.stream().map(cell -> FORMULA.matcher(cell).matches() ? "'" + cell : cell).toList());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
