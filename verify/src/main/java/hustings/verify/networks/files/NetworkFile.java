package hustings.verify.networks.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import hustings.model.InvalidInputException;
import hustings.model.topology.Topology;
import hustings.verify.json.FileErrors;
import hustings.verify.networks.TopologySpecs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A network read from GraphML, GML, DOT or an edge list.
 *
 * @param notes what was done to the file's content on the way
 */
public record NetworkFile(Topology topology, List<String> notes) {
  public static final int MAX_BYTES = 32 << 20;

  /**
   * Reads a file in the format that its extension names.
   *
   * @throws InvalidInputException with the line and the cause
   */
  public static NetworkFile read(Path file) {
    NetworkBuilder draft = new NetworkBuilder(file.toString());
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new InvalidInputException(
            file + " is larger than the limit of " + (MAX_BYTES >> 20) + " MiB");
      }
      switch (Format.of(file)) {
        case GRAPHML -> GraphMlReader.read(bytes, draft);
        case GML -> GmlReader.read(text(bytes), draft);
        case DOT -> DotReader.read(text(bytes), draft);
        case EDGES -> EdgeListReader.read(text(bytes), draft);
      }
    } catch (IOException e) {
      throw FileErrors.cannot("read", file, e);
    }
    return draft.finish();
  }

  /**
   * The file that the value of {@code --topology} names. One that is missing is told from a
   * mistyped family by its look.
   */
  public static Optional<Path> namedBy(String value) {
    if (value.isBlank() || (value.contains(":") && TopologySpecs.namesFamily(value))) {
      return Optional.empty();
    }
    try {
      Path path = Path.of(value);
      return Files.exists(path) || value.matches(".*[/\\\\].*|.*\\.\\p{Alpha}\\w*")
          ? Optional.of(path)
          : Optional.empty();
    } catch (InvalidPathException e) {
      throw new InvalidInputException("'" + value + "' is no file name: " + e.getReason(), e);
    }
  }

  /** Without byte-order marks, and with each line ended by a line feed. */
  private static String text(byte[] bytes) throws IOException {
    String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    return text.replace("\uFEFF", "").replaceAll("\r\n?", "\n") + "\n";
  }
}
