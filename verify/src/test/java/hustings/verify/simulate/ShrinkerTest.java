package hustings.verify.simulate;

import static hustings.verify.simulate.Cases.ALL_START;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.verify.Limits;
import hustings.verify.generated.Feature;
import hustings.verify.generated.Generator;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Trace;
import hustings.verify.wrong.WrongRings;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class ShrinkerTest {
  @Test
  void aShrunkTraceBreaksTheSamePropertyAndIsNoLonger() {
    Generator generator = Generator.of(Feature.TIMERS, Feature.LINK_NOTICES, Feature.FAULTS);
    int before = 0;
    int after = 0;
    for (int seed = 0; seed < 300; seed++) {
      Configuration configuration = generator.generate(seed);
      Trace trace =
          new Simulator(configuration).schedule(Schedule.skewed(seed)).maxEvents(300).run().trace();
      if (trace != null) {
        Trace shrunk = Shrinker.shrink(trace);
        assertThat(shrunk.violation().property()).isEqualTo(trace.violation().property());
        assertThat(shrunk.events()).hasSizeLessThanOrEqualTo(trace.events().size());
        assertThat(Replay.run(configuration, shrunk.events(), shrunk.loopStart()))
            .isEqualTo(shrunk);
        before += trace.events().size();
        after += shrunk.events().size();
      }
    }
    assertThat(after).isPositive().isLessThan(before / 2);
  }

  @Test
  void aLoopIsCutToItsFirstTurn() {
    Trace whole = new Simulator(Cases.wrong(WrongRings.Mistake.ANNOUNCES_FOR_EVER)).run().trace();
    Trace shrunk = Shrinker.shrink(whole);
    assertThat(whole.events()).hasSizeGreaterThan(70);
    assertThat(shrunk.events()).hasSizeLessThan(12);
    assertThat(shrunk.loopStart()).isEqualTo(shrunk.events().size() - 3);
  }

  @Test
  void underRoundsItDropsChangesThatDoNotMatter() {
    Configuration path =
        Cases.of("manet-published", "path:4", ALL_START.with(Budget.of(Fault.CHANGE, 4)));
    List<Trace> found =
        Cases.schedules(8).stream()
            .map(schedule -> new Simulator(path).schedule(schedule).run().trace())
            .filter(Objects::nonNull)
            .filter(trace -> trace.events().stream().filter(Event::isStructural).count() == 4)
            .toList();
    assertThat(found)
        .anyMatch(
            trace ->
                Shrinker.shrink(trace).events().stream().filter(Event::isStructural).count() <= 2);
  }

  @Test
  void aTraceIsLeftAsItIsOnceTimeIsUpOrIfItDoesNotHappenAgain() {
    Configuration ring =
        Cases.ring(new WrongRings(WrongRings.Mistake.THROWS), Conditions.DEFAULT, 4, 3, 2, 1);
    Trace whole = new Simulator(ring).starters(4).run().trace();
    assertThat(Shrinker.shrink(whole).events()).hasSizeLessThan(whole.events().size());
    assertThat(Shrinker.shrink(whole, Limits.none().withTimeout(Duration.ofSeconds(-1))).trace())
        .isEqualTo(whole);

    Configuration mended = Cases.ring(new ChangRoberts(), Conditions.DEFAULT, 4, 3, 2, 1);
    Trace stale = new Trace(mended, whole.events(), Trace.NO_LOOP, whole.violation());
    assertThat(Shrinker.shrink(stale)).isSameAs(stale);
  }
}
