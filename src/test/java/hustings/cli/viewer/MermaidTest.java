package hustings.cli.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.cli.Cli;
import hustings.model.Fault;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Lose;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Limits;
import hustings.verify.explore.Explorer;
import hustings.verify.trace.Replay;
import hustings.verify.wrong.WrongRings;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MermaidTest {
  @Test
  void drawsMessagesAndKeepsNamesAsText() {
    Topology ring = new Topology("pair", 2, Topologies.ring(2).links(), List.of("a;b", "<é>"));
    Configuration configuration =
        new Configuration(
            new ChangRoberts(),
            ring,
            new long[] {1, 2},
            Conditions.DEFAULT.with(Budget.of(Fault.LOSS, 1)));
    List<Event> events = List.of(new Event.Start(0), new Event.Deliver(1, 0, 0), new Lose(0, 0, 0));
    assertThat(Mermaid.of(Replay.run(configuration, events)))
        .isEqualTo(
            """
            sequenceDiagram
              participant n0 as node a#59;b (id 1)
              participant n1 as node #60;é#62; (id 2)
              Note over n0: 1. node a#59;b (id 1) starts
              n0->>n1: 2. token(id=1)
              n1--xn0: 3. token(id=2) is lost
              Note over n0,n1:wrap: completion is violated#58; the network has gone quiet with nobody elected#58; 2 nodes are undecided
            """);
  }

  @Test
  void wrapsALoop() {
    Configuration configuration =
        new Configuration(
            new WrongRings(WrongRings.Mistake.ANNOUNCES_FOR_EVER),
            Topologies.ring(1),
            new long[] {5},
            Conditions.DEFAULT);
    assertThat(Mermaid.of(new Explorer().check(configuration, Limits.none()).trace()))
        .contains("  loop for ever\n  n0->>n0: 3. elected(id=5)\n  end\n");
  }

  @Test
  void refusesALongTrace(@TempDir Path folder) {
    Path trace = folder.resolve("long.json");
    Cli.run("run lelann --topology ring:20 --trace", trace);
    Cli refused = Cli.run("replay", trace, "--mermaid", folder.resolve("long.mmd"));
    assertThat(refused.exit()).isEqualTo(2);
    assertThat(refused.err()).contains("at most 200 events");
  }
}
