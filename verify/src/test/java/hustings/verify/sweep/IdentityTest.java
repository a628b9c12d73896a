package hustings.verify.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.algorithms.Echo;
import hustings.model.algorithms.Hive;
import hustings.model.algorithms.LeLann;
import hustings.model.network.Conditions;
import hustings.model.topology.Topology;
import hustings.model.topology.TopologyBuilder;
import hustings.verify.Fingerprint;
import hustings.verify.conformance.Heartbeats;
import hustings.verify.explore.Explorer;
import hustings.verify.request.CheckJob;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.Plan;
import hustings.verify.scope.Sweep;
import hustings.verify.source.SourceFiles;
import hustings.verify.wrong.Altered;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job that took another's stored results for its own could hold without being checked. */
class IdentityTest {

  private static Map<String, String> identity(Algorithm<?, ?> algorithm, Topology network) {
    Sweep sweep =
        new Sweep(
            algorithm,
            "net.dot",
            List.of(network),
            IdOrders.parse("ascending"),
            Conditions.DEFAULT,
            Set.of());
    return new CheckJob(Plan.of(sweep), new Explorer(), engine -> engine, "explore").identity();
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
    Algorithm<?, ?> beating = new Heartbeats(1);
    Algorithm<?, ?> impostor = new Impostor(beating.spec());
    assertThat(Fingerprint.of(impostor))
        .isEqualTo(Fingerprint.of(new Impostor(beating.spec())))
        .isNotEqualTo(Fingerprint.of(beating));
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
    class Outside extends Altered<LeLann.State, LeLann.Message> implements Fingerprint.Custom {
      Outside() {
        super(new LeLann());
      }

      @Override
      public String fingerprint() {
        return "its script";
      }
    }
    assertThat(Fingerprint.of(new Outside())).isEqualTo("its script");
  }
}
