package hustings.cli.compare;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.report.Table;
import hustings.verify.Version;
import hustings.verify.json.Json;
import hustings.verify.trace.Story;
import java.util.ArrayList;
import java.util.List;

/** What it takes to get the same figures again. Every form of output carries it. */
record Provenance(String version, String command, long seed) {
  static Provenance of(List<String> arguments, long seed) {
    String command = arguments.stream().map(Provenance::quoted).collect(joining(" "));
    return new Provenance(Version.current(), "hustings " + command, seed);
  }

  private static String quoted(String argument) {
    return argument.matches("[\\w./:,=+-]+")
        ? argument
        : "'" + argument.replace("'", "'\\''") + "'";
  }

  String text() {
    return Story.printable("Hustings " + version + ", seed " + seed + ": " + command);
  }

  ObjectNode json() {
    return Json.object().put("version", version).put("command", command).put("seed", seed);
  }

  /** As three more columns, so that the file stays one plain table. */
  String csv(List<String> header, List<ObjectNode> rows) {
    List<String> columns = new ArrayList<>(header);
    json().fieldNames().forEachRemaining(columns::add);
    Table table = new Table(columns.toArray(String[]::new));
    for (ObjectNode row : rows) {
      ObjectNode whole = json().setAll(row);
      table.add(columns.stream().map(column -> whole.path(column).asText()).toArray());
    }
    return table.csv();
  }
}
