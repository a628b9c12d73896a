package hustings.verify.simulate;

import static hustings.verify.simulate.Cases.ALL_START;
import static hustings.verify.simulate.Cases.schedules;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Crash;
import hustings.model.network.Damage;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.LinkDown;
import hustings.model.network.LinkUp;
import hustings.model.network.Outcome;
import hustings.model.network.Recover;
import hustings.model.network.Starters;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.wrong.WrongRings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimulatorTest {
  private static final Budget EVERY_FAULT =
      Budget.of(Fault.LOSS, 1)
          .with(Fault.DUPLICATE, 1)
          .with(Fault.CRASH, 1)
          .with(Fault.RECOVERY, 1)
          .with(Fault.CHANGE, 2);

  static Stream<String> algorithms() {
    return Algorithms.all().stream().map(algorithm -> algorithm.spec().name());
  }

  private static Configuration small(String name, Conditions conditions) {
    Algorithm<?, ?> algorithm = Algorithms.named(name);
    String topology =
        switch (algorithm.spec().networks()) {
          case ONE_WAY_RING, RING -> "ring:5";
          case HIVE -> "hive:1";
          case COMPLETE -> "complete:4";
          case CONNECTED, ANY -> "random:6";
        };
    return Cases.of(name, topology, conditions);
  }

  @ParameterizedTest
  @MethodSource("algorithms")
  void everyRunIsOneThatReplayAccepts(String name) {
    Conditions harsh = Conditions.DEFAULT.with(EVERY_FAULT);
    for (Conditions conditions : List.of(harsh, harsh.unordered().withEarlyTimeouts())) {
      for (Schedule schedule : schedules(3)) {
        Configuration configuration = SpareLinks.forSeededChanges(small(name, conditions), 1);
        Run run = new Simulator(configuration).schedule(schedule).maxEvents(2000).traced().run();
        assertThat(run.trace()).as("%s: %s", schedule, run.reason()).isNotNull();
        assertThat(run.trace().events()).hasSize((int) run.events());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void lockStepDeliversThePreviousStepsMessagesInTheOrderSent(boolean fifo) {
    record Due(long step, Outcome.Posted posted) {}
    Deque<Due> due = new ArrayDeque<>();
    List<Integer> started = new ArrayList<>();
    Observer check =
        (outcome, step, world) -> {
          if (outcome.event() instanceof Event.Deliver deliver) {
            Input input = outcome.reaction().input();
            assertThat(new Due(step, new Outcome.Posted(deliver.node(), deliver.port(), input)))
                .isEqualTo(due.remove());
          } else {
            assertThat(step).isZero();
            started.add(outcome.reaction().after().node());
          }
          outcome.posted().forEach(posted -> due.add(new Due(step + 1, posted)));
        };
    Configuration hive = Cases.of("hive", "hive:2", fifo ? ALL_START : ALL_START.unordered());
    Run run = new Simulator(hive).observer(check).run();
    assertThat(started).hasSize(72).isSorted();
    assertThat(due).isEmpty();
    assertThat(run.steps()).isEqualTo(18);
  }

  @Test
  void aRunReportsItsLeaderAndCost() {
    Run run =
        new Simulator(Cases.ring(Algorithms.named("chang-roberts"), ALL_START, 4, 3, 2, 1)).run();
    assertThat(run.verdict()).isEqualTo(Verdict.PASSED);
    assertThat(run.leaders()).containsExactly(4L);
    assertThat(run.messagesByKind())
        .containsExactly(Map.entry("token", 10L), Map.entry("elected", 4L));
    // The announcement's last hop, back to the leader, tells nobody anything.
    assertThat(run.steps()).isEqualTo(7);
    assertThat(run.trace()).isNull();
    assertThat(run.starts()).isEqualTo(4);
  }

  @Test
  void aResultNamesItsRunAndHasATraceOnlyOfAViolation() {
    Configuration ring = Cases.of("chang-roberts", "ring:3", ALL_START);
    Result passed = new Simulator(ring).schedule(Schedule.skewed(7)).traced().run().result();
    assertThat(passed.verdict()).isEqualTo(Verdict.PASSED);
    assertThat(passed.scope()).endsWith("; one skewed run, seed 7");
    assertThat(passed.trace()).isNull();
    Run wrong = new Simulator(Cases.wrong(WrongRings.Mistake.THROWS)).run();
    assertThat(wrong.result().violation()).isNotNull().isEqualTo(wrong.violation());
  }

  @Test
  void eachComponentHasItsLeader() {
    Run run = new Simulator(Cases.of("manet", "graph:5:0-1,2-3", ALL_START)).run();
    Configuration graph = run.configuration();
    assertThat(run.leaders())
        .containsExactly(
            Math.max(graph.id(0), graph.id(1)), Math.max(graph.id(2), graph.id(3)), graph.id(4));
  }

  @ParameterizedTest
  @ValueSource(strings = {"manet", "manet-published"})
  void aCueComesAfterTheDeliveriesOfItsStep(String name) {
    Configuration ring = Cases.of(name, "ring:8", ALL_START.with(Budget.of(Fault.CHANGE, 2)));
    List<Long> steps = new ArrayList<>();
    List<Event> events = new ArrayList<>();
    ScriptedEvent impossible = new ScriptedEvent(1, new LinkUp(0));
    Run run =
        new Simulator(ring)
            .script(List.of(new ScriptedEvent(2, new LinkDown(0)), impossible))
            .observer(
                (outcome, step, world) -> {
                  steps.add(step);
                  events.add(outcome.event());
                })
            .run();
    int at = events.indexOf(new LinkDown(0));
    assertThat(steps.subList(at - 1, at + 2)).containsExactly(2L, 2L, 3L);
    assertThat(run.skipped()).containsExactly(impossible);
    assertThat(run.faults()).isEqualTo(1);
  }

  @Test
  void aRunInWhichNobodyStartsIsInconclusive() {
    Conditions nobody = Conditions.DEFAULT.with(Starters.of());
    assertThat(new Simulator(Cases.of("chang-roberts", "ring:3", nobody)).run().verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
    Conditions gone = Conditions.DEFAULT.with(Damage.crashedNode(0));
    assertThat(new Simulator(Cases.of("manet", "path:1", gone)).run().reason())
        .contains("no live node");
  }

  @Test
  void aLongRunIsPlayedAgainForItsTrace() {
    Configuration ring = Cases.of("lelann", "ring:330", ALL_START.with(Budget.of(Fault.CRASH, 1)));
    long[] seen = {0};
    Run run =
        new Simulator(ring)
            .script(List.of(new ScriptedEvent(325, new Crash(0))))
            .observer((outcome, step, world) -> seen[0]++)
            .run();
    assertThat(run.verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(run.trace().events()).hasSizeGreaterThan(100_000).hasSize((int) seen[0]);
  }

  @Test
  void scriptedStartsTakeThePlaceOfSeededOnesButOtherCuesDoNot() {
    Configuration ring =
        Cases.of("manet", "ring:6", Conditions.DEFAULT.with(Budget.of(Fault.CRASH, 1)));
    Run started =
        new Simulator(ring)
            .starters(6)
            .script(List.of(new ScriptedEvent(0, new Event.Start(4))))
            .traced()
            .run();
    assertThat(started.trace().events())
        .filteredOn(Event.Start.class::isInstance)
        .containsExactly(new Event.Start(4));
    assertThat(
            new Simulator(ring)
                .starters(6)
                .script(List.of(new ScriptedEvent(9, new Crash(4))))
                .run()
                .starts())
        .isEqualTo(6);
  }

  @Test
  void noMessageTakesMoreThanOneStep() {
    Configuration pair = Cases.of("manet", "path:2", ALL_START.with(Budget.of(Fault.CRASH, 1)));
    for (Schedule schedule : schedules(10)) {
      Run run =
          new Simulator(pair)
              .schedule(schedule)
              .script(List.of(new ScriptedEvent(2, new Crash(0))))
              .traced()
              .run();
      // Two starts, their two messages, and the answer of the node with the smaller id.
      assertThat(run.trace().events().indexOf(new Crash(0))).as("%s", schedule).isEqualTo(5);
    }
  }

  @Test
  void aScenarioIsGivenJustTheFaultsThatItHas() {
    Configuration base = Cases.of("manet", "path:2", ALL_START);
    List<ScriptedEvent> cues =
        Stream.of(new Crash(0), new Recover(0), new LinkDown(0))
            .map(event -> new ScriptedEvent(1, event))
            .toList();
    assertThat(new Scenario(base.topology(), cues).fit(base).conditions().budget())
        .isEqualTo(Budget.of(Fault.CRASH, 1).with(Fault.RECOVERY, 1).with(Fault.CHANGE, 1));
  }
}
