package hustings.verify.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Fault;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.algorithms.Manet;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Event;
import hustings.model.network.Property;
import hustings.model.network.Starters;
import hustings.model.network.Timing;
import hustings.model.topology.Lattice;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.model.topology.TopologyBuilder;
import hustings.verify.json.Json;
import hustings.verify.scope.IdOrders;
import hustings.verify.wrong.WrongRings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A stored trace must come back as the same execution of the same configuration. */
class TraceFileTest {
  private static final Configuration RING =
      new Configuration(
          new ChangRoberts(), Topologies.ring(2), new long[] {1, 2}, Conditions.DEFAULT);
  private static final List<Event> TWO_STEPS =
      List.of(new Event.Start(0), new Event.Deliver(1, 0, 0));

  private static ObjectNode stored(Topology network, Conditions conditions) {
    long[] ids = IdOrders.sparse(network.nodes(), 1);
    return TraceFile.toJson(
        Replay.run(new Configuration(new Manet(), network, ids, conditions), List.of()));
  }

  static Stream<Topology> networks() {
    return Stream.of(
        Topologies.hive(2),
        Topologies.honeycomb(1).withAllSpareLinks(),
        Topologies.lattice(Lattice.Shape.HONEYCOMB_3D, 2),
        new TopologyBuilder(3)
            .link(0, 1)
            .link(1, 1)
            .build("named", List.of("a", "b", "c"))
            .withAllSpareLinks());
  }

  @ParameterizedTest
  @MethodSource("networks")
  void theNetworkAndTheConditionsComeBack(Topology network) {
    Conditions conditions =
        Conditions.DEFAULT
            .with(Starters.of(1))
            .unordered()
            .withEarlyTimeouts()
            .with(Timing.PUNCTUAL.withDelay(7).withDrift(5))
            .with(
                Budget.of(Fault.LOSS, 1)
                    .with(Fault.DUPLICATE, 2)
                    .with(Fault.CRASH, 3)
                    .with(Fault.RECOVERY, 4)
                    .with(Fault.CHANGE, 5))
            .with(Damage.crashedNode(2));
    Configuration read = TraceFile.fromJson(stored(network, conditions)).configuration();
    assertThat(read.conditions()).isEqualTo(conditions);
    assertThat(read.topology().links()).isEqualTo(network.links());
    assertThat(read.topology().lattice()).isEqualTo(network.lattice());
    assertThat(read.topology().nodeName(2)).isEqualTo(network.nodeName(2));
  }

  @Test
  void aLatticeWithOtherLinksIsRefused() {
    ObjectNode json = stored(Topologies.hive(1), Conditions.DEFAULT);
    ((ObjectNode) json.at("/topology/links/0")).put("b", 5);
    assertThatThrownBy(() -> TraceFile.fromJson(json)).hasMessageContaining("not those of a hive");
  }

  @Test
  void aFileIsReadAndNamedInWhatIsWrongWithIt(@TempDir Path folder) throws IOException {
    String text = TraceFile.format(Replay.run(RING, TWO_STEPS));
    Path file = Files.writeString(folder.resolve("run.json"), text);
    assertThat(TraceFile.read(file).events()).isEqualTo(TWO_STEPS);
    assertThat(TraceFile.read(file).loops()).isFalse();

    Files.writeString(file, text.replace("\"id\":1", "\"id\":5"));
    assertThatThrownBy(() -> TraceFile.read(file))
        .hasMessage(
            file
                + ": step 2 no longer matches: the trace has token(id=5), but this execution has token(id=1)");
  }

  @Test
  void aViolationBeforeTheFirstMismatchStands() {
    Configuration three =
        new Configuration(
            new ChangRoberts(), Topologies.ring(3), new long[] {1, 2, 3}, Conditions.DEFAULT);
    List<Event> events =
        List.of(
            new Event.Start(0),
            new Event.Deliver(1, 0, 0),
            new Event.Deliver(2, 0, 0),
            new Event.Deliver(0, 0, 0));
    ObjectNode json = TraceFile.toJson(Replay.run(three, events));
    ((ObjectNode) json.at("/events/3/message")).put("id", 99);
    Trace wrong = TraceFile.fromJson(json, new WrongRings(WrongRings.Mistake.LEADS_ON_SWALLOWING));
    assertThat(wrong.violation().property()).isEqualTo(Property.AGREEMENT);
    assertThat(wrong.events()).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({"-1, false", "0, true", "1, true", "2, false"})
  void aLoopMustBeginAtAnEvent(int loopStart, boolean accepted) {
    ObjectNode json = TraceFile.toJson(Replay.run(RING, TWO_STEPS)).put("loopStart", loopStart);
    if (accepted) {
      assertThat(TraceFile.fromJson(json).violation()).isNull();
    } else {
      assertThatThrownBy(() -> TraceFile.fromJson(json)).hasMessageContaining("loopStart");
    }
  }

  @ParameterizedTest
  @CsvSource({"hive-1.json, completion", "recorded-rounds-1.json, agreement"})
  void aStoredSampleOfVersion1Opens(String name, String property) throws IOException {
    JsonNode stored = Json.mapper().readTree(getClass().getResourceAsStream(name));
    Trace trace = TraceFile.fromJson(stored);
    assertThat(trace.violation().property().label()).isEqualTo(property);
    assertThat(trace.events()).hasSize(stored.get("events").size());
  }
}
