package hustings.verify.networks.files;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.InvalidInputException;
import hustings.model.topology.Topology;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of network files share. */
public abstract class NetworkFiles {
  @TempDir protected Path folder;

  protected Path write(String name, String content) {
    try {
      return Files.writeString(folder.resolve(name), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  protected Topology read(String name, String content) {
    return NetworkFile.read(write(name, content)).topology();
  }

  protected void assertRefused(String name, String content, int line, String cause) {
    assertThatThrownBy(() -> read(name, content))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(name + ", line " + line + ": ")
        .hasMessageContaining(cause);
  }

  protected static List<String> names(Topology network) {
    return IntStream.range(0, network.nodes()).mapToObj(network::nodeName).toList();
  }

  /** Each link as its two names in alphabetical order, such as {@code a|b}. */
  protected static List<String> links(Topology network) {
    return network.links().stream()
        .map(link -> IntStream.of(link.a(), link.b()).mapToObj(network::nodeName).sorted().toList())
        .map(ends -> String.join("|", ends))
        .toList();
  }
}
