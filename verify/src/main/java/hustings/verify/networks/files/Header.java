package hustings.verify.networks.files;

import hustings.verify.networks.files.Rows.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The header row of an edge list, and the columns that hold the two ends of a link. */
record Header(Row row, int source, int target) {
  private static final List<Set<String>> PAIRS =
      List.of(
          Set.of("source", "from", "src", "origin", "start", "tail", "u", "a", "1"),
          Set.of("target", "to", "dst", "dest", "destination", "end", "head", "v", "b", "2"));

  /** Words that only pad a column's title, as in "FromNodeId" or "site A". */
  private static final Pattern PADDING =
      Pattern.compile("node|vertex|site|host|router|endpoint|name|id|[^\\p{L}\\d]");

  private static final Pattern WEIGHT =
      Pattern.compile("(?i).*(weight|cost|dist|length|laten|delay|capacity|bandwidth|metric).*|w");

  /** Titles that are as likely to be two nodes, where nodes are named by letters. */
  private static final List<List<String>> VARIABLES =
      List.of(List.of("u", "v"), List.of("x", "y"), List.of("i", "j"), List.of("s", "t"));

  private static final Pattern DIGITS = Pattern.compile("\\d+");

  /** Tells a header from a first link, and refuses a row that could be either. */
  static Optional<Header> find(List<Row> rows, NetworkBuilder draft) {
    Row first = rows.get(0);
    Optional<Header> titled = byTitles(first);
    if (titled.isPresent() && titled.get().isUnmistakable()) {
      return titled;
    }
    List<Row> rest = rows.subList(1, rows.size());
    Map<String, Integer> uses = new HashMap<>();
    for (Row row : rest) {
      uses.merge(row.cell(0), 1, Integer::sum);
      uses.merge(row.cell(1), 1, Integer::sum);
    }
    List<String> pair = List.of(first.cell(0), first.cell(1));
    if (pair.equals(List.of("" + uses.size(), "" + rest.size())) && rest.size() > 2) {
      throw doubt(first, "counts of the nodes and links", draft);
    }
    if (rest.isEmpty()
        || pair.contains("")
        || pair.stream().anyMatch(uses::containsKey)
        || EdgeListReader.isWeight(first.cell(2))) {
      return Optional.empty();
    }
    Set<String> shapes = uses.keySet().stream().map(Header::shape).collect(Collectors.toSet());
    boolean likeNodes = pair.stream().map(Header::shape).allMatch(shapes::contains);
    Optional<Header> firstTwo = Optional.of(new Header(first, 0, 1));
    if (first.width() == 3 && titlesWeight(first.cell(2))) {
      return titled.or(() -> firstTwo);
    } else if (titled.isPresent() && !likeNodes && !first.cell(0).equalsIgnoreCase("a")) {
      return titled;
    } else if (first.width() > 2 || (likeNodes && !VARIABLES.contains(pair))) {
      return Optional.empty();
    } else if (shapes.equals(Set.of("0")) && pair.stream().noneMatch(DIGITS.asMatchPredicate())) {
      return firstTwo;
    }
    throw doubt(first, "a header", draft);
  }

  static boolean titlesWeight(String title) {
    return WEIGHT.matcher(title).matches();
  }

  private static Optional<Header> byTitles(Row row) {
    List<String> titles =
        row.cells().stream()
            .map(cell -> PADDING.matcher(cell.toLowerCase(Locale.ROOT)).replaceAll(""))
            .toList();
    int source = column(row, titles, PAIRS.get(0));
    int target = column(row, titles, PAIRS.get(1));
    return source < 0 || target < 0
        ? Optional.empty()
        : Optional.of(new Header(row, source, target));
  }

  /** A bare number is never a title. */
  private static int column(Row row, List<String> titles, Set<String> words) {
    int found = -1;
    for (int column = titles.size() - 1; column >= 0; column--) {
      if (words.contains(titles.get(column))
          && !DIGITS.matcher(row.cell(column)).matches()
          && (found < 0 || !row.cell(found).matches("(?i)source|target|from|to"))) {
        found = column;
      }
    }
    return found;
  }

  /** These titles make a header even where nodes have the same names. */
  private boolean isUnmistakable() {
    return (row.cell(source) + " " + row.cell(target)).matches("(?i)source target|from to");
  }

  /** What "sw1" shares with "sw12", "a1" with "b2", and "hostA" with "hostB". */
  private static String shape(String name) {
    String stem = DIGITS.matcher(name).replaceAll("0");
    return stem.replaceAll("\\p{Ll}(?=0?$)", "a").replaceAll("\\p{Lu}(?=0?$)", "A");
  }

  private static RuntimeException doubt(Row row, String other, NetworkBuilder draft) {
    return draft.problem(
        row.line(),
        NetworkBuilder.quote(row.cell(0))
            + " and "
            + NetworkBuilder.quote(row.cell(1))
            + " could be a link or "
            + other
            + "; if it is a link, put the titles source and target in a row above it, and"
            + " otherwise begin the line with #");
  }
}
