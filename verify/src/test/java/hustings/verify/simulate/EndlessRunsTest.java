package hustings.verify.simulate;

import static hustings.verify.simulate.Cases.relay;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Property;
import hustings.model.network.Starters;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Verdict;
import hustings.verify.simulate.Cases.Relay;
import hustings.verify.trace.Trace;
import hustings.verify.wrong.Altered;
import hustings.verify.wrong.HiddenCounter;
import hustings.verify.wrong.WrongRings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class EndlessRunsTest {
  private static Configuration ring(Relay relay) {
    return Cases.ring(relay, Conditions.DEFAULT.with(Starters.of(0)), 1, 2, 3);
  }

  @Test
  void aLoopIsFoundThoughTheBoundIsBrokenToo() {
    Configuration ring = Cases.wrong(WrongRings.Mistake.ANNOUNCES_FOR_EVER);
    for (Schedule schedule : Cases.schedules(5)) {
      Trace trace = new Simulator(ring).schedule(schedule).run().trace();
      assertThat(trace.violation().property()).isEqualTo(Property.TERMINATION);
      assertThat(trace.events().size() - trace.loopStart()).isEqualTo(3);
    }
  }

  @Test
  void aLongLoopIsFound() {
    Run run = new Simulator(ring(new Relay(relay().build(), 1, n -> (n + 1) % 1000))).run();
    assertThat(run.trace().events().size() - run.trace().loopStart()).isEqualTo(3000);
  }

  @Test
  void withNoLoopTheBoundEndsIt() {
    Relay counter = new Relay(relay().bound("10", (ring, s, f) -> 10).build(), 1, n -> n + 1);
    Run run = new Simulator(ring(counter)).run();
    assertThat(run.violation().property()).isEqualTo(Property.BOUND);
    assertThat(run.events()).isLessThan(1_000);
    assertThat(Shrinker.shrink(run.trace()).events()).hasSize(11);
  }

  @Test
  void withNoBoundEitherItIsInconclusive() {
    Run run = new Simulator(ring(new Relay(relay().build(), 1, n -> n + 1))).run();
    assertThat(run.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(run.reason()).contains("had not ended");
  }

  @Test
  void aLinkThatKeepsGrowingIsNamed() {
    Run run = new Simulator(ring(new Relay(relay().build(), 2, n -> n))).run();
    assertThat(run.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(run.reason()).contains("the link from node", "keeps growing");
  }

  @Test
  void aRunThatIsCutOffHasNotPassed() {
    Configuration ring = Cases.of("lelann", "ring:40", Cases.ALL_START);
    long events = new Simulator(ring).run().events();
    assertThat(new Simulator(ring).maxEvents(events).run().verdict()).isEqualTo(Verdict.PASSED);
    assertThat(new Simulator(ring).maxEvents(events - 1).run().verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
    Limits late = Limits.none().withTimeout(Duration.ofSeconds(-1));
    assertThat(new Simulator(ring).limits(late).run().reason())
        .isEqualTo(Reason.OUT_OF_TIME.words());
  }

  @Test
  void aHandlerThatIsNotDeterministicIsCaught() {
    HiddenCounter calls = new HiddenCounter();
    Run run =
        new Simulator(ring(new Relay(relay().build(), 1, n -> calls.getAndIncrement()))).run();
    assertThat(run.violation().property()).isEqualTo(Property.DETERMINISM);
    assertThat(run.events()).isEqualTo(2);
  }

  @Test
  void aViolationThatDoesNotReplayIsNeitherReportedNorPassed() {
    HiddenCounter calls = new HiddenCounter();
    Run run =
        new Simulator(
                ring(new Relay(relay().build(), 1, n -> Math.min(1, calls.getAndIncrement()))))
            .run();
    assertThat(run.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(run.reason()).contains("two different answers", Simulator.NOT_REPEATABLE);
  }

  @Test
  void aPatientRunGoesOnToItsOwnLimitAndReportsProgress() {
    Configuration counting = ring(new Relay(relay().build(), 1, n -> n + 1));
    long usual = new Simulator(counting).run().events();
    List<Long> reports = new ArrayList<>();
    Limits watched = Limits.none().withProgress((unit, done, total) -> reports.add(done));
    Run run = new Simulator(counting).patient().maxEvents(usual + 9).limits(watched).run();
    assertThat(run.reason()).contains("its limit of " + (usual + 9) + " events");
    assertThat(reports).startsWith(256L, 512L);
  }

  @Test
  void aRunWhoseEventsCannotHappenAgainHasNotPassed() {
    AtomicBoolean replaying = new AtomicBoolean();
    var onceOnly =
        new Altered<>(new ChangRoberts()) {
          @Override
          public ChangRoberts.State start(
              Node self, ChangRoberts.State state, Outbox<ChangRoberts.Message> out) {
            return replaying.get()
                ? new ChangRoberts.State(true, OptionalLong.of(self.id()))
                : super.start(self, state, out);
          }
        };
    Run run =
        new Simulator(Cases.ring(onceOnly, Cases.ALL_START, 1))
            .observer((outcome, step, world) -> replaying.set(true))
            .traced()
            .run();
    assertThat(run.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(run.reason()).contains(Simulator.NOT_REPEATABLE, "step 2");
  }
}
