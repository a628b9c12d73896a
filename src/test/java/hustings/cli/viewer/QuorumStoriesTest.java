package hustings.cli.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.Cli;
import hustings.model.algorithms.Raft;
import hustings.model.network.Event;
import hustings.verify.json.Wire;
import hustings.verify.trace.EventJson;
import hustings.verify.trace.Story;
import hustings.verify.trace.Trace;
import hustings.verify.trace.TraceFile;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Terms, disks, cuts and lossy links, in words and in what the page is given. */
class QuorumStoriesTest {
  static final Path STORM = Cli.ROOT.resolve("src/test/resources/traces/raft-storm.trace.json");

  private final Trace trace = TraceFile.read(STORM);

  @Test
  void theStoryTellsThem() {
    assertThat(Story.tell(trace))
        .containsSubsequence(
            "term: 0 -> 1",
            "5. node 1 (id 2) receives request-vote(term=1, log=0) from node 0 (id 1)\n",
            "6. node 1 (id 2) receives request-vote(term=1, log=0) from node 0 (id 1), again\n",
            "crashes\n       on disk: term=1, votedFor=1",
            "nothing more gets from node 0 (id 1) to node 2 (id 3)",
            "to node 1 (id 2) in vain, node 2 (id 3) in vain",
            "recovers\n       on disk: term=1, votedFor=1",
            "the cut heals");
    assertThat(Mermaid.of(trace)).contains("Note over n1: term 1", "on disk#58; term=1");
  }

  @Test
  void aMessageThatArrivesTwiceIsDrawnTwiceFromItsSending() {
    assertThat(
            PageData.of(trace)
                .get("flights")
                .valueStream()
                .filter(flight -> flight.get("sent").asInt() == 4)
                .map(
                    flight ->
                        flight.get("to")
                            + " "
                            + flight.get("fate").asText()
                            + " at "
                            + flight.get("ended")))
        .containsExactly("1 delivered at 5", "2 lost at 8", "1 delivered at 6");
  }

  @Test
  void aMessageOnALossyLinkIsFoundWhereverItSorts() {
    ObjectNode json = TraceFile.toJson(trace);
    ArrayNode events = json.withArrayProperty("events");
    events.add(EventJson.write(new Event.Timeout(0, "election")));
    ObjectNode deliver = EventJson.write(new Event.Deliver(1, 0, 0));
    events.add(deliver.set("message", Wire.message(new Raft.RequestVote(3, 0))));
    assertThat(TraceFile.fromJson(json).events()).last().isEqualTo(new Event.Deliver(1, 0, 1));
  }
}
