package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.network.TimerSetting;
import hustings.model.network.Timing;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A grid that is too coarse leaves out orders of events. */
class DurationsTest {
  /** At 10% a draw of 100 covers 90 to 110, so the next may be at most 20 later. */
  @ParameterizedTest
  @CsvSource({
    "0, 0, 100, 200, 100",
    "30, 0, 100, 200, 10",
    "0, 10, 100, 100, 100",
    "0, 10, 100, 200, 5",
    "3, 20, 100, 100, 1",
    "0, 25, 100, 200, 50",
    "0, 50, 100, 200, 100"
  })
  void theSpacingDividesEveryDurationAndLeavesNoGapBetweenDraws(
      int delay, int drift, long min, long max, long spacing) {
    Timing timing = Timing.PUNCTUAL.withDelay(delay).withDrift(drift);
    Durations durations = new Durations(timing);
    durations.add(List.of(new TimerSetting("wait", min, max, false)));
    assertThat(durations.exact().spacing()).isEqualTo(spacing);
    assertThat(List.of(timing.fastest(min), timing.slowest(max), timing.longestFlight()))
        .allMatch(ticks -> ticks % durations.exact().step() == 0);
  }
}
