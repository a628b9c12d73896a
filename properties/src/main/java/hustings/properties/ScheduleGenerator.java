package hustings.properties;

import hustings.verify.simulate.Schedule;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ShrinkingDistance;

/** Mostly skewed link speeds, which find the most. Lock-step is the simplest. */
final class ScheduleGenerator extends Generator<Schedule> {
  @Override
  Schedule draw(Random random) {
    long seed = random.nextInt(Integer.MAX_VALUE);
    return switch (random.nextInt(6)) {
      case 0 -> Schedule.lockstep(seed);
      case 1, 2 -> Schedule.random(seed);
      default -> Schedule.skewed(seed);
    };
  }

  @Override
  Stream<Schedule> edits(Schedule schedule) {
    return Stream.of(Schedule.lockstep(schedule.seed()));
  }

  @Override
  ShrinkingDistance complexity(Schedule schedule) {
    return ShrinkingDistance.of(schedule.isLockstep() ? 0 : 1);
  }
}
