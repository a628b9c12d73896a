package hustings.verify.networks.files;

import hustings.model.InvalidInputException;
import java.nio.file.Path;
import java.util.Locale;

/** The formats of network files. */
public enum Format {
  GRAPHML,
  GML,
  DOT,
  EDGES;

  /** Edge lists go by many extensions, so they are whatever is not known to be something else. */
  public static Format of(Path file) {
    return switch (extension(file)) {
      case "graphml", "xml" -> GRAPHML;
      case "gml" -> GML;
      case "dot", "gv" -> DOT;
      case "adjlist", "gexf", "json", "mtx", "net", "tgf", "xls", "xlsx", "gz", "zip" ->
          throw new InvalidInputException(
              file
                  + ": ."
                  + extension(file)
                  + " files are not read; give GraphML (.graphml), GML (.gml), DOT (.dot) or an edge list (.csv)");
      default -> EDGES;
    };
  }

  /** A file must not get CSV under a name that promises something else. */
  public static Format toWrite(Path file) {
    return switch (extension(file)) {
      case "graphml", "xml", "gml", "dot", "gv", "csv", "txt", "edges", "edgelist" -> of(file);
      default ->
          throw new InvalidInputException(
              "cannot tell the format of "
                  + file
                  + "; end it in .graphml, .gml, .dot or .csv, or give --format");
    };
  }

  private static String extension(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
  }
}
