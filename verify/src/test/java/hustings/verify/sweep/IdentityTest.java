package hustings.verify.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.algorithms.Echo;
import hustings.model.algorithms.Hive;
import hustings.model.algorithms.LeLann;
import hustings.model.network.Conditions;
import hustings.model.topology.Topology;
import hustings.model.topology.TopologyBuilder;
import hustings.verify.explore.Explorer;
import hustings.verify.source.SourceFiles;
import hustings.verify.wrong.Altered;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job that took another's stored results for its own could hold without being checked. */
class IdentityTest {
  /** Two of these differ in nothing but their class. */
  private static class Twin extends Altered<LeLann.State, LeLann.Message> {
    Twin() {
      super(new LeLann());
    }
  }

  private static String identity(Algorithm<?, ?> algorithm, Topology network) {
    Sweep sweep =
        new Sweep(
            algorithm,
            "net.dot",
            List.of(network),
            IdOrders.parse("ascending"),
            Conditions.DEFAULT,
            Set.of());
    return new SweepJob(sweep, new Explorer(), "explore").identity();
  }

  @Test
  void aNetworkCountsByItsLinksAndNotItsName() {
    Topology path = new TopologyBuilder(3).link(0, 1).link(1, 2).build("net.dot");
    Topology star = new TopologyBuilder(3).link(0, 1).link(0, 2).build("net.dot");
    assertThat(identity(new Echo(), path))
        .isEqualTo(identity(new Echo(), path))
        .isNotEqualTo(identity(new Echo(), star));
  }

  @Test
  void anAlgorithmCountsByItsCodeAndNotOnlyItsName() {
    Algorithm<?, ?> plain = new Altered<>(new LeLann());
    assertThat(new Twin().spec().name()).isEqualTo(plain.spec().name());
    assertThat(Fingerprint.of(new Twin())).isNotEqualTo(Fingerprint.of(plain));
    assertThat(Fingerprint.of(new Hive(Hive.Version.PUBLISHED)))
        .isNotEqualTo(Fingerprint.of(new Hive(Hive.Version.REPAIRED)));
  }

  @Test
  void aSourceFileThatIsEditedIsAnotherAlgorithm(@TempDir Path folder) throws IOException {
    String source =
        Files.readString(
            Path.of(System.getProperty("hustings.root"), "examples/algorithm/Census.java"));
    Path file = Files.writeString(folder.resolve("Census.java"), source);
    String before = Fingerprint.of(SourceFiles.load(file));
    assertThat(Fingerprint.of(SourceFiles.load(file))).isEqualTo(before);
    Files.writeString(file, source + "class Helper {}");
    assertThat(Fingerprint.of(SourceFiles.load(file))).isNotEqualTo(before);
  }

  @Test
  void anAlgorithmMaySayWhatItDependsOn() {
    class Outside extends Twin implements Fingerprint.Custom {
      @Override
      public String fingerprint() {
        return "its script";
      }
    }
    assertThat(Fingerprint.of(new Outside())).isEqualTo("its script");
  }
}
