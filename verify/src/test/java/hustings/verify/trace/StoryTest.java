package hustings.verify.trace;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.algorithms.Algorithms;
import hustings.model.algorithms.Bully;
import hustings.model.algorithms.Manet;
import hustings.model.algorithms.ManetPublished;
import hustings.model.algorithms.Peterson;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Crash;
import hustings.model.network.Duplicate;
import hustings.model.network.Event;
import hustings.model.network.Event.Deliver;
import hustings.model.network.Event.Start;
import hustings.model.network.Join;
import hustings.model.network.Leave;
import hustings.model.network.LinkDown;
import hustings.model.network.LinkUp;
import hustings.model.network.Lose;
import hustings.model.network.Recover;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.simulate.Simulator;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The words in which a counterexample is read. */
class StoryTest {
  private static Trace play(
      Algorithm<?, ?> algorithm, Topology network, Budget faults, Event... events) {
    long[] ids = LongStream.rangeClosed(1, network.nodes()).toArray();
    Conditions conditions = Conditions.DEFAULT.with(faults);
    return Replay.run(new Configuration(algorithm, network, ids, conditions), List.of(events));
  }

  private static List<String> headlines(Trace trace) {
    return Replay.steps(trace).stream().map(new Story(trace.configuration())::headline).toList();
  }

  @Test
  void eachChangeToTheNetworkIsNamed() {
    Trace trace =
        play(
            new Manet(),
            Topologies.path(2),
            Budget.of(Fault.CRASH, 1).with(Fault.RECOVERY, 1).with(Fault.CHANGE, 4),
            new LinkDown(0),
            new LinkUp(0),
            new Event.Deliver(0, 0, 0),
            new Event.Deliver(0, 0, 0),
            new Leave(1),
            new Join(1, 0),
            new Crash(0),
            new Recover(0));
    assertThat(headlines(trace))
        .containsExactly(
            "the link between node 0 (id 1) and node 1 (id 2) fails",
            "the link between node 0 (id 1) and node 1 (id 2) forms",
            "node 0 (id 1) learns that its link to node 1 (id 2) is down",
            "node 0 (id 1) learns that its link to node 1 (id 2) is up",
            "node 1 (id 2) leaves",
            "node 1 (id 2) joins at node 0 (id 1)",
            "node 0 (id 1) crashes",
            "node 0 (id 1) recovers");
  }

  @Test
  void roundsAreNamed() {
    Trace trace =
        play(
            new ManetPublished(),
            Topologies.path(1),
            Budget.NONE,
            new Event.Start(0),
            new Event.NextRound(),
            new Event.Round(0));
    assertThat(headlines(trace)).endsWith("a new round begins", "node 0 (id 1) ends the round");
  }

  @Test
  void aWaitInManyStepsIsToldAsOne() {
    Trace trace =
        play(
            new Bully(),
            Topologies.complete(1),
            Budget.NONE,
            new Event.Start(0),
            new Event.Elapse(30),
            new Event.Elapse(30),
            new Event.Elapse(40),
            new Event.Timeout(0, "answer"));
    assertThat(headlines(Waits.joined(trace)))
        .containsExactly(
            "node 0 (id 1) starts", "time passes: 100", "timer answer fires at node 0 (id 1)");
  }

  @Test
  void aTimerIsSetCancelledOrFires() {
    Trace trace =
        play(
            new Bully(),
            Topologies.complete(2),
            Budget.NONE,
            new Event.Start(0),
            new Event.Deliver(1, 0, 0),
            new Event.Deliver(0, 0, 0),
            new Event.Elapse(100),
            new Event.Timeout(1, "answer"));
    assertThat(Story.tell(trace, 3))
        .isEqualTo(
            """
                 (2 earlier steps are left out)
              3. node 0 (id 1) receives answer from node 1 (id 2)
                   phase: challenging -> outranked, candidate: true -> false
                   sets timer victory to 300
                   cancels timer answer
              4. time passes: 100
              5. timer answer fires at node 1 (id 2)
                   phase: challenging -> idle, leader: none -> 2, candidate: true -> false
                   sends coordinator(id=2) to node 0 (id 1)\
            """);
  }

  @Test
  void theStorySaysWhoGotWhatWhatChangedAndWhatWasSent() {
    Configuration configuration =
        new Configuration(
            Algorithms.named("chang-roberts"),
            Topologies.ring(2),
            new long[] {1, 2},
            Conditions.DEFAULT.with(Budget.of(Fault.LOSS, 1).with(Fault.DUPLICATE, 1)));
    List<Event> events =
        List.of(
            new Start(0),
            new Duplicate(1, 0, 0, 1),
            new Deliver(1, 0, 0),
            new Deliver(1, 0, 0),
            new Lose(0, 0, 0));
    assertThat(Story.tell(Replay.run(configuration, events)))
        .isEqualTo(
            """
              1. node 0 (id 1) starts
                   awake: false -> true
                   sends token(id=1) to node 1 (id 2)
              2. token(id=1) is duplicated on its way to node 1 (id 2)
              3. node 1 (id 2) receives token(id=1) from node 0 (id 1)
                   awake: false -> true
                   sends token(id=2) to node 0 (id 1)
              4. node 1 (id 2) receives token(id=1) from node 0 (id 1)
                   does nothing
              5. token(id=2) is lost on its way to node 0 (id 1)
            completion is violated: the network has gone quiet with nobody elected: 2 nodes are undecided\
            """);
  }

  @Test
  void usersTextCannotDriveATerminal() {
    assertThat(Story.printable("é\033[2J\n")).isEqualTo("é\\u001b[2J\\u000a");
  }

  @Test
  void onlyTheNestedFieldsThatChangedAreTold() {
    Trace trace =
        new Simulator(
                new Configuration(
                    Algorithms.named("hive"),
                    Topologies.hive(1),
                    new long[] {1, 2, 3, 4, 5, 6},
                    Conditions.DEFAULT.with(Starters.of(0))))
            .traced()
            .run()
            .trace();
    assertThat(Story.tell(trace)).contains("gathered.outer: true").doesNotContain("gathered: {");
  }

  @Test
  void aChangeOfTypeDoesNotListTheFieldsThatWentWithIt() {
    Trace trace =
        play(
            new Peterson(),
            Topologies.ring(1),
            Budget.NONE,
            new Event.Start(0),
            new Event.Deliver(0, 0, 0));
    assertThat(Story.tell(trace)).contains("becomes decided, leader: none -> 1\n");
  }
}
