package hustings.verify.networks.files;

import hustings.verify.networks.files.Rows.Row;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads one link a row. A row that could mean two things is refused. */
final class EdgeListReader {
  private static final Pattern WEIGHT = Pattern.compile("[+-]?[.,]?\\d[\\d.,]*+(?:[eE][+-]?\\d+)?");
  private static final Pattern NO_NAME = Pattern.compile("[-=<>\\u2013\\u2014\\u2190-\\u21FF]*");

  private static final Pattern TWO_WORDS = Pattern.compile("[^ ]+ [^ ]+");
  private static final Pattern MISSING = Pattern.compile("NaN|NULL|#?N/A|n/a|#[A-Z/0]+[!?]");
  private static final Pattern WHOLE_NUMBER =
      Pattern.compile("\\d{1,18}(?:\\.0{1,18})?(?:e\\+?\\d\\d?)?");

  /** The apostrophe that keeps a spreadsheet from running a name as a formula. */
  private static final Pattern GUARD = Pattern.compile("^'(?='*[=+\\-@])");

  private final NetworkBuilder draft;
  private final boolean spaced;
  private final Map<String, String> spellings = new HashMap<>();

  private EdgeListReader(NetworkBuilder draft, boolean spaced) {
    this.draft = draft;
    this.spaced = spaced;
  }

  static void read(String text, NetworkBuilder draft) {
    Rows table = Rows.split(text, draft);
    if (!table.rows().isEmpty()) {
      new EdgeListReader(draft, table.spaced()).read(table.rows());
    }
  }

  static boolean isWeight(String cell) {
    return WEIGHT.matcher(cell).matches();
  }

  private void read(List<Row> rows) {
    refuseTwoSeparators(rows);
    Optional<Header> header = Header.find(rows, draft);
    if (header.isEmpty()) {
      refuseMatrix(rows);
      for (Row row : rows) {
        link(row, 0, 1);
        requireOnlyWeight(row, rows.get(0));
      }
      return;
    }
    Row titles = header.get().row();
    draft.note("line " + titles.line() + " is a header");
    for (Row row : rows) {
      // Files that were joined end to end repeat their header.
      if (!row.cells().equals(titles.cells()) || row.quoted() != titles.quoted()) {
        link(row, header.get().source(), header.get().target());
        requireFit(row, titles);
      }
    }
  }

  private void link(Row row, int source, int target) {
    draft.link(node(row, source), node(row, target), row.line());
  }

  private int node(Row row, int column) {
    String name = row.cell(column);
    if (NO_NAME.matcher(name).matches() || MISSING.matcher(name).matches()) {
      throw draft.problem(
          row.line(),
          "expected two node names, separated as in the other rows, and found "
              + NetworkBuilder.quote(String.join(" ", row.cells()).strip())
              + "; a title or comment begins with #");
    } else if (spaced && (name.endsWith(",") || name.endsWith(";") || name.endsWith(":"))) {
      throw draft.problem(
          row.line(),
          NetworkBuilder.quote(name) + " ends in a separator, but this file is split at spaces");
    }
    String bare = GUARD.matcher(name).replaceFirst("");
    if (!draft.has(bare)) {
      requireOneSpelling(bare, row);
    }
    return draft.node(bare, row.line());
  }

  /** Nothing declares the nodes, so a slip of the hand would add one. */
  private void requireOneSpelling(String name, Row row) {
    String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    plain = plain.endsWith(".") ? plain.substring(0, plain.length() - 1) : plain;
    if (WHOLE_NUMBER.matcher(plain).matches()) {
      plain = new BigDecimal(plain).toBigInteger().toString();
    }
    String other = spellings.putIfAbsent(plain, name);
    if (other != null) {
      throw draft.problem(
          row.line(),
          NetworkBuilder.quote(name)
              + " looks like "
              + NetworkBuilder.quote(other)
              + "; spell one node one way, or give two nodes clearly different names");
    }
  }

  /** Anything else is a split name, a list of neighbours, or a table of unknown layout. */
  private void requireOnlyWeight(Row row, Row first) {
    if (row.width() > 3 || (row.width() == 3 && !isWeight(row.cell(2)))) {
      throw draft.problem(
          row.line(),
          "expected two node names and at most a weight, and found "
              + NetworkBuilder.quote(String.join(" | ", row.cells()))
              + "; quote a name that holds the separator, or add a header row that titles two"
              + " columns source and target");
    } else if (row.width() != first.width() && row.cells().size() != first.cells().size()) {
      throw misfit(row, first);
    }
  }

  private void requireFit(Row row, Row titles) {
    if (row.width() > titles.cells().size() || (spaced && row.width() != titles.width())) {
      throw misfit(row, titles);
    } else if (spaced && Header.titlesWeight(titles.cell(2)) && !isWeight(row.cell(2))) {
      throw draft.problem(
          row.line(),
          NetworkBuilder.quote(row.cell(2)) + " is no weight; quote a name that holds a space");
    }
  }

  private RuntimeException misfit(Row row, Row first) {
    return draft.problem(
        row.line(),
        row.width()
            + " cells, where line "
            + first.line()
            + " has "
            + first.width()
            + "; give one link a row, with the same columns, and quote a name that holds the"
            + " separator");
  }

  /** Rows such as "a b,3" or "a,b 3" would give nodes named "3" or "b 3". */
  private void refuseTwoSeparators(List<Row> rows) {
    Set<String> sources = rows.stream().map(row -> row.cell(0)).collect(Collectors.toSet());
    boolean joinedNames =
        rows.stream().allMatch(row -> TWO_WORDS.matcher(row.cell(0)).matches())
            && rows.stream().allMatch(row -> isWeight(row.cell(1)));
    boolean joinedWeight =
        rows.stream().map(row -> row.cell(1).split(" ", -1)).allMatch(EdgeListReader::isWeighted)
            && rows.stream().anyMatch(row -> sources.contains(row.cell(1).split(" ", -1)[0]));
    if (joinedNames || joinedWeight) {
      throw draft.problem(
          rows.get(0).line(),
          "the names and the weight seem to have different separators; use one, or if these are"
              + " all names, put the titles source and target in a row above");
    }
  }

  private static boolean isWeighted(String[] words) {
    return words.length == 2 && isWeight(words[1]);
  }

  private void refuseMatrix(List<Row> rows) {
    if (rows.size() > 2
        && rows.stream()
            .allMatch(
                row -> row.width() == rows.size() && List.of("0", "1").containsAll(row.cells()))) {
      throw draft.problem(rows.get(0).line(), "this is an adjacency matrix; give one link a row");
    }
  }
}
