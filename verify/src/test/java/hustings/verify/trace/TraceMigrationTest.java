package hustings.verify.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.network.Event;
import hustings.model.network.Property;
import hustings.model.network.Snapshot;
import hustings.model.network.World;
import hustings.verify.json.Json;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The samples of version 1 were written by the release that had beats. */
class TraceMigrationTest {
  private ObjectNode stored(String name) throws IOException {
    return (ObjectNode) Json.mapper().readTree(getClass().getResourceAsStream(name));
  }

  @ParameterizedTest
  @CsvSource({
    "bully-1.json, false, 0",
    "bully-early-1.json, true, 0",
    "bully-coordinator-1.json, true, 1",
    "beats-1.json, true, 1",
    "heartbeat-loop-1.json, false, 0"
  })
  void everyEventIsKept(String name, boolean early, int notes) throws IOException {
    JsonNode upgraded = TraceMigration.upgrade(stored(name));
    Trace trace = TraceFile.fromJson(upgraded);
    assertThat(trace.events().stream().filter(event -> !(event instanceof Event.Elapse)))
        .containsExactlyElementsOf(
            stored(name).get("events").valueStream().map(EventJson::read).toList());
    assertThat(trace.configuration().conditions().earlyTimeouts()).isEqualTo(early);
    assertThat(trace.events().stream().anyMatch(Event.Elapse.class::isInstance)).isEqualTo(!early);
    assertThat(TraceMigration.notes(upgraded)).hasSize(notes);
  }

  @Test
  void aLoopStillEndsWhereItBegan() throws IOException {
    JsonNode upgraded = TraceMigration.upgrade(stored("heartbeat-loop-1.json"));
    Trace trace = TraceFile.fromJson(upgraded);
    World world = World.initial(trace.configuration());
    int start = upgraded.get("loopStart").asInt();
    trace.events().subList(0, start).forEach(world::apply);
    Snapshot head = world.snapshot();
    trace.events().subList(start, trace.events().size()).forEach(world::apply);
    assertThat(start).isLessThan(trace.events().size());
    assertThat(world.snapshot()).isEqualTo(head);
    assertThat(trace.violation()).as("a heartbeat may go on for ever").isNull();
  }

  @Test
  void aTimerThatWasNeverSetIsStillRefused() throws IOException {
    ObjectNode json = stored("bully-1.json");
    json.withArrayProperty("events").add(EventJson.write(new Event.Timeout(9, "answer")));
    assertThatThrownBy(() -> TraceFile.fromJson(TraceMigration.upgrade(json)))
        .hasMessageContaining("cannot happen");
  }

  @Test
  void aSampleOfVersion2OpensAsItIs() throws IOException {
    ObjectNode json = stored("heartbeat-2.json");
    Trace trace = TraceFile.fromJson(TraceMigration.upgrade(json));
    assertThat(json.findValuesAsText("type")).contains("elapse", "calm");
    assertThat(json.findValues("choices")).isNotEmpty();
    assertThat(trace.events()).hasSize(json.get("events").size());
    assertThat(trace.violation().property()).isEqualTo(Property.SETTLING);
  }

  @Test
  void aLivelockThatHasBeenRepairedStillOpens() throws IOException {
    ObjectNode json = stored("zookeeper-silent-winner-2.json");
    JsonNode upgraded = TraceMigration.upgrade(json);
    Trace trace = TraceFile.fromJson(upgraded);
    assertThat(trace.events()).hasSize(json.get("events").size());
    assertThat(trace.violation().property()).isEqualTo(Property.SETTLING);
    assertThat(TraceMigration.notes(upgraded)).singleElement().asString().contains("repaired");
  }
}
