package hustings.verify.networks.files;

import hustings.model.topology.Topology;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * The rows of an edge list, without its comments and blank rows.
 *
 * @param spaced only spaces separate the cells, so an unquoted name may have been split
 */
record Rows(List<Row> rows, boolean spaced) {
  private static final int SAMPLE = 200;
  private static final String QUOTED = "(?<![^\\s\\h,;\"])\"[^\"]*+\"";

  /**
   * A whole-line comment (a spreadsheet's #REF! is none), a "sep=" hint, a comment after a row, or
   * NetworkX's attributes.
   */
  private static final Pattern REMARK =
      Pattern.compile(
          "(?md)("
              + QUOTED
              + ")|^\\h*+(?:#(?!N/A|[A-Z/0]+[!?])|%|//|sep=.$).*|(?<=\\h)(?:#|//)(?=\\s).*|(?<=[\\h,;])\\{(?:'[^\\n{]*)?\\}\\h*+$");

  private static final Pattern GAP = Pattern.compile("(?md)(" + QUOTED + ")|\\h++");
  private static final Pattern HASH = Pattern.compile("(" + QUOTED + ")|(?<=\\h)#(?!\\d).*");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("[^\\h,]+ +[^\\h,]+ +\\d+,\\d+");

  /** A row, and whether its first cell was in quotes. */
  record Row(long line, List<String> cells, boolean quoted) {
    String cell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }

    /** The cells up to the last that is not empty. */
    int width() {
      int width = cells.size();
      while (width > 0 && cells.get(width - 1).isEmpty()) {
        width--;
      }
      return width;
    }
  }

  static Rows split(String content, NetworkBuilder draft) {
    String text = outsideQuotes(REMARK, content, "");
    char separator = separator(text);
    if (separator == ' ') {
      text = outsideQuotes(GAP, outsideQuotes(HASH, text, ""), " ").replaceAll("(?md)^ | $", "");
    } else {
      refuseDoubtfulComment(text, draft);
    }
    CSVFormat format =
        CSVFormat.RFC4180.builder().setDelimiter(separator).setIgnoreSurroundingSpaces(true).get();
    List<Row> rows = new ArrayList<>();
    long line = 1;
    try (CSVParser parser = CSVParser.parse(text, format)) {
      for (CSVRecord record : parser) {
        List<String> cells = record.stream().map(NetworkBuilder::tidy).toList();
        Row row = new Row(line, cells, text.startsWith("\"", (int) record.getCharacterPosition()));
        if (record.stream().limit(2).anyMatch(cell -> cell.strip().contains("\n"))) {
          throw draft.problem(line, "a quoted name runs on to the next line");
        } else if (rows.size() > Topology.MAX_LINKS) {
          throw draft.problem(line, "more rows than the limit of " + Topology.MAX_LINKS);
        } else if (row.width() > 0) {
          rows.add(row);
        }
        line = parser.getCurrentLineNumber() + 1;
      }
    } catch (IOException | UncheckedIOException e) {
      throw draft.problem(line, "a double quote is not closed at the end of its cell");
    }
    return new Rows(rows, separator == ' ');
  }

  /** The first of tab, semicolon and comma that at least half of the rows have; else a space. */
  private static char separator(String text) {
    Pattern quoted = Pattern.compile(QUOTED);
    List<String> sample =
        text.lines()
            .filter(line -> !line.isBlank())
            .limit(SAMPLE)
            .map(line -> quoted.matcher(line).replaceAll("_").strip())
            .toList();
    if (sample.stream().allMatch(DECIMAL_COMMA.asMatchPredicate())) {
      return ' ';
    }
    for (char candidate : new char[] {';', ',', '\t'}) {
      if (separates(candidate, sample)) {
        // Tabs that only pad a comma or semicolon do not separate.
        List<String> unpadded =
            sample.stream().map(line -> line.replaceAll("(?<=[,;])\\h++", "")).toList();
        return separates('\t', unpadded) ? '\t' : candidate;
      }
    }
    return ' ';
  }

  private static boolean separates(char candidate, List<String> sample) {
    return 2 * sample.stream().filter(line -> line.indexOf(candidate) >= 0).count()
        >= sample.size();
  }

  /** Where names may hold spaces, "b #west" could be a name or a name and a comment. */
  private static void refuseDoubtfulComment(String text, NetworkBuilder draft) {
    for (Matcher hash = HASH.matcher(text); hash.find(); ) {
      if (hash.group(1) == null) {
        throw draft.problem(
            text.substring(0, hash.start()).lines().count(),
            NetworkBuilder.quote(hash.group())
                + " could be a comment or part of a name; put a space after the #, or quote the name");
      }
    }
  }

  private static String outsideQuotes(Pattern pattern, String text, String replacement) {
    return pattern.matcher(text).replaceAll(match -> match.group(1) == null ? replacement : "$1");
  }
}
