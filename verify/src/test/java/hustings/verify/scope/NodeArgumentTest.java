package hustings.verify.scope;

import static hustings.verify.scope.NodeArgument.resolve;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.topology.Topology;
import hustings.verify.networks.TopologySpecs;
import hustings.verify.networks.files.NetworkFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeArgumentTest {
  @Test
  void takesIndexesOrNamesButNotBoth(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("net.csv");
    Files.writeString(file, "from,to\nOslo,New York\nOslo,\"Washington, DC\"\nOslo,1\n");
    List<Topology> network = List.of(NetworkFile.read(file).topology());
    assertThat(resolve("--starters", "New York, Oslo", network)).containsExactly(1, 0);
    assertThat(resolve("--starters", "Washington, DC", network)).containsExactly(2);
    assertThat(resolve("--starters", "1,2", network)).containsExactly(1, 2);
    assertThatThrownBy(() -> resolve("--starters", "Oslo,1", network)).hasMessageContaining("'1'");
    assertThatThrownBy(() -> resolve("--starters", "Oslo,Rome", network))
        .hasMessageContaining("'Rome'");
  }

  @Test
  void coordinatesAreNeverReadAsIndexes() {
    List<Topology> hive = TopologySpecs.parse("hive:2");
    assertThat(resolve("--failed", "(1, 0, 1, 0),(-1,0,2,-1)", hive)).containsExactly(39, 0);
    assertThatThrownBy(() -> resolve("--failed", "(9,9,9,9)", hive))
        .hasMessageContaining("'(9,9,9,9)'");
  }
}
