package hustings.cli.networks;

import java.nio.file.Path;
import java.util.Locale;

/** The formats of network files. */
enum Format {
  GRAPHML,
  DOT,
  EDGES;

  /** Edge lists go by many extensions, so they are whatever is left. */
  static Format of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "graphml", "xml" -> GRAPHML;
      case "dot", "gv" -> DOT;
      default -> EDGES;
    };
  }
}
