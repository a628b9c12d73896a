package hustings.verify.simulate;

import static hustings.verify.simulate.Cases.ALL_START;
import static hustings.verify.simulate.Cases.count;
import static hustings.verify.simulate.Cases.schedules;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Crash;
import hustings.model.network.Duplicate;
import hustings.model.network.Event;
import hustings.model.network.Join;
import hustings.model.network.Leave;
import hustings.model.network.LinkDown;
import hustings.model.network.LinkUp;
import hustings.model.network.Lose;
import hustings.model.topology.Link;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a seed decides. A sample is worth little if its runs are all alike. */
class SeededChoicesTest {
  @Test
  void theSeedFixesTheRunAndOtherSeedsGiveOthers() {
    Configuration graph =
        Cases.of(
            "manet",
            "random:8",
            Conditions.DEFAULT.with(
                Budget.of(Fault.LOSS, 1)
                    .with(Fault.DUPLICATE, 1)
                    .with(Fault.CRASH, 1)
                    .with(Fault.RECOVERY, 1)
                    .with(Fault.CHANGE, 2)));
    List<List<Event>> runs = schedules(5).stream().map(s -> trace(graph, s).events()).toList();
    assertThat(runs).doesNotHaveDuplicates();
    assertThat(schedules(5).stream().map(s -> trace(graph, s).events())).isEqualTo(runs);
  }

  @Test
  void optionalStartersAreOneSomeOrAllAndMayBeLate() {
    Configuration hive = Cases.of("hive", "hive:1", Conditions.DEFAULT);
    List<Trace> traces = schedules(20).stream().map(s -> trace(hive, s)).toList();
    assertThat(traces.stream().map(trace -> count(trace, Event.Start.class)))
        .contains(1L, 2L, 6L)
        .doesNotContain(0L);
    assertThat(traces).anyMatch(SeededChoicesTest::hasStartAfterInput);
  }

  private static boolean hasStartAfterInput(Trace trace) {
    List<Integer> woken = new ArrayList<>();
    for (Event event : trace.events()) {
      if (event instanceof Event.Deliver deliver) {
        woken.add(deliver.node());
      } else if (event instanceof Event.Start start && woken.contains(start.node())) {
        return true;
      }
    }
    return false;
  }

  @Test
  void messagesOvertakeOnlyOnUnorderedLinks() {
    for (Conditions conditions : List.of(ALL_START, ALL_START.unordered())) {
      Configuration ring = Cases.ring(Algorithms.named("lelann"), conditions, 1, 2);
      assertThat(schedules(20).stream().anyMatch(s -> trace(ring, s).violation() != null))
          .isEqualTo(!conditions.fifo());
    }
  }

  @Test
  void seededFaultsAreOfEveryKindAndSpendTheBudget() {
    Configuration graph =
        SpareLinks.forSeededChanges(
            Cases.of(
                "manet",
                "random:10",
                ALL_START.with(
                    Budget.of(Fault.DUPLICATE, 2)
                        .with(Fault.CRASH, 1)
                        .with(Fault.RECOVERY, 1)
                        .with(Fault.CHANGE, 6))),
            1);
    List<Trace> traces = schedules(5).stream().map(s -> trace(graph, s)).toList();
    assertThat(traces)
        .allMatch(
            trace ->
                trace.violation() == null
                    && trace.events().stream().filter(Event::isStructural).count() == 8);
    assertThat(traces.stream().flatMap(trace -> trace.events().stream()).map(Object::getClass))
        .contains(Duplicate.class, LinkDown.class, LinkUp.class, Leave.class, Join.class);
    Configuration lossy =
        Cases.of("chang-roberts", "ring:6", ALL_START.with(Budget.of(Fault.LOSS, 1)));
    assertThat(schedules(10)).allMatch(s -> count(trace(lossy, s), Lose.class) == 1);
  }

  @Test
  void timersWaitForQuietUnlessTheyMayBeEarly() {
    for (Conditions conditions : List.of(ALL_START, ALL_START.withEarlyTimeouts())) {
      List<Integer> inFlightAtTimeouts = new ArrayList<>();
      Observer note =
          (outcome, step, world) -> {
            if (outcome.event() instanceof Event.Timeout) {
              inFlightAtTimeouts.add(world.inFlight() - outcome.posted().size());
            }
          };
      Configuration bully = Cases.of("bully", "complete:4", conditions);
      schedules(5).forEach(s -> new Simulator(bully).schedule(s).observer(note).run());
      assertThat(inFlightAtTimeouts).isNotEmpty();
      assertThat(inFlightAtTimeouts.stream().anyMatch(count -> count > 0))
          .isEqualTo(conditions.earlyTimeouts());
    }
  }

  private static Trace trace(Configuration configuration, Schedule schedule) {
    return new Simulator(configuration).schedule(schedule).traced().run().trace();
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "3, 0", "0, 1"})
  void faultsFallInEveryPartOfARun(int duplicates, int crashes) {
    Configuration calm = Cases.of("manet", "ring:8", ALL_START);
    Configuration faulty =
        calm.with(
            ALL_START.with(Budget.of(Fault.DUPLICATE, duplicates).with(Fault.CRASH, crashes)));
    int[] byThird = new int[3];
    for (Schedule schedule : schedules(40)) {
      int length = trace(calm, schedule).events().size();
      List<Event> events = trace(faulty, schedule).events();
      int middle =
          IntStream.range(0, events.size())
              .filter(index -> !(events.get(index) instanceof Event.Local))
              .skip(duplicates / 2)
              .findFirst()
              .orElse(length);
      byThird[Math.min(2, 3 * middle / length)]++;
    }
    assertThat(IntStream.of(byThird).min().orElseThrow())
        .as(Arrays.toString(byThird))
        .isGreaterThan(15);
  }

  @Test
  void theLastNodeIsNeverTakenAway() {
    Configuration pair = Cases.of("manet", "path:2", ALL_START.with(Budget.of(Fault.CRASH, 2)));
    assertThat(schedules(5)).allMatch(schedule -> count(trace(pair, schedule), Crash.class) == 1);
  }

  @Test
  void inLockStepTheStartersAllStartFirstAndInNodeOrder() {
    Configuration ring = Cases.of("chang-roberts", "ring:9", Conditions.DEFAULT);
    for (int seed = 0; seed < 10; seed++) {
      Run run = new Simulator(ring).schedule(Schedule.lockstep(seed)).starters(4).traced().run();
      assertThat(run.starts()).isEqualTo(4);
      assertThat(run.trace().events().subList(0, 4))
          .map(event -> ((Event.Start) event).node())
          .isSorted();
    }
  }

  @Test
  void eachChangeGetsASpareLinkIfAnyGraphWillDo() {
    Conditions changes = ALL_START.with(Budget.of(Fault.CHANGE, 3));
    assertThat(
            SpareLinks.forSeededChanges(Cases.of("manet", "path:9", changes), 1).topology().links())
        .filteredOn(Link::spare)
        .hasSize(3)
        .noneMatch(link -> link.a() == link.b());
    Configuration connected = Cases.of("echo", "path:9", changes);
    assertThat(SpareLinks.forSeededChanges(connected, 1)).isSameAs(connected);
  }
}
