package hustings.cli;

import hustings.cli.networks.NetworkFile;
import hustings.model.InvalidInputException;
import hustings.model.topology.Topology;
import hustings.verify.networks.TopologySpecs;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The value of {@code --topology}: a family with its size, or a file. */
public final class TopologyArgument {
  private TopologyArgument() {}

  public static List<Topology> resolve(String value) {
    return file(value)
        .map(path -> List.of(NetworkFile.read(path).topology()))
        .orElseGet(() -> TopologySpecs.parse(value));
  }

  /**
   * The file that a value names. One that is missing is told from a mistyped family by its look.
   */
  public static Optional<Path> file(String value) {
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
}
