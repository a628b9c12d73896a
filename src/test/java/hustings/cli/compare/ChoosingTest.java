package hustings.cli.compare;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.cli.Cli;
import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Spec;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.topology.Topology;
import hustings.verify.Limits;
import hustings.verify.networks.TopologySpecs;
import hustings.verify.scope.IdOrders;
import hustings.verify.simulate.Hunter;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Works out the table of faults in docs/choosing.md. */
class ChoosingTest {
  private record Column(Conditions conditions, List<Fault> promisedBy) {}

  private static final Conditions SOUND = Conditions.DEFAULT;
  private static final List<Column> COLUMNS =
      List.of(
          new Column(SOUND.unordered(), List.of(Fault.REORDERING)),
          new Column(SOUND.with(Budget.of(Fault.DUPLICATE, 3)), List.of(Fault.DUPLICATE)),
          new Column(SOUND.with(Budget.of(Fault.LOSS, 3)), List.of(Fault.LOSS)),
          new Column(SOUND.with(Damage.downLink(0)), List.of(Fault.PRIOR_DAMAGE)),
          new Column(SOUND.with(Damage.crashedNode(0)), List.of(Fault.PRIOR_DAMAGE, Fault.CRASH)),
          new Column(SOUND.with(Budget.of(Fault.CRASH, 1)), List.of(Fault.CRASH)),
          new Column(SOUND.with(Budget.of(Fault.CHANGE, 2)), List.of(Fault.CHANGE)));

  @Test
  void theTableOfFaultsIsWhatHuntsFind() throws IOException {
    List<String> rows =
        Algorithms.all().stream()
            .filter(algorithm -> algorithm.spec().flaw().isEmpty())
            .map(
                algorithm ->
                    COLUMNS.stream()
                        .map(column -> cell(algorithm, column))
                        .collect(joining(" | ", "| `" + algorithm.spec().name() + "` | ", " |")))
            .toList();
    assertThat(Files.readString(Cli.ROOT.resolve("docs/choosing.md")))
        .contains(String.join("\n", rows));
  }

  private static String cell(Algorithm<?, ?> algorithm, Column column) {
    Spec spec = algorithm.spec();
    Stream<String> networks =
        switch (spec.networks()) {
          case ONE_WAY_RING, RING -> Stream.of("ring:5", "ring:7");
          case HIVE -> Stream.of("hive:1");
          case COMPLETE -> Stream.of("complete:4");
          case CONNECTED, ANY -> Stream.of("ring:5", "path:3");
        };
    if (networks.anyMatch(name -> breaks(algorithm, TopologySpecs.parse(name).get(0), column))) {
      return "no";
    }
    return column.promisedBy().stream().anyMatch(spec::survives) ? "**yes**" : "?";
  }

  private static boolean breaks(Algorithm<?, ?> algorithm, Topology network, Column column) {
    // A run with heartbeats is long, and none of these hunts ends early.
    long events = algorithm.spec().quorum() ? 4_000 : 100_000;
    return Stream.of(IdOrders.sparse(network.nodes(), 1), IdOrders.sparse(network.nodes(), 2))
        .map(ids -> new Configuration(algorithm, network, ids, column.conditions()))
        .anyMatch(
            each -> new Hunter(150, events, 1).check(each, Limits.none()).violation() != null);
  }
}
