package hustings.properties;

import hustings.model.network.Starters;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.Indexed;
import hustings.verify.simulate.Schedule;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The parts of a trial that the user has fixed. They replace what is drawn, and outlast edits. */
record FixedParts(
    @Nullable Ids ids, Schedule.@Nullable Kind schedule, @Nullable Starters starters) {
  static final FixedParts NONE = new FixedParts(null, null, null);

  record Ids(String words, Function<Trial, List<Long>> of) {
    static final Ids CONSECUTIVE =
        new Ids("shuffles of the ids 0 to N-1", trial -> IdGenerator.fromZero(trial.ids()));

    /** One of the orders, picked by the trial's seed. */
    static Ids among(IdOrders orders) {
      return new Ids(
          orders.describe(),
          trial -> {
            Indexed<long[]> all = orders.orders(trial.topology().nodes(), false);
            long index = Math.floorMod(trial.schedule().seed(), all.size());
            return LongStream.of(all.get(index)).boxed().toList();
          });
    }
  }

  FixedParts with(Ids other) {
    return new FixedParts(other, schedule, starters);
  }

  FixedParts with(Schedule.Kind other) {
    return new FixedParts(ids, other, starters);
  }

  FixedParts with(@Nullable Starters other) {
    return new FixedParts(ids, schedule, other);
  }

  Trial apply(Trial trial) {
    return new Trial(
        trial.algorithm(),
        trial.topology(),
        ids == null ? trial.ids() : ids.of().apply(trial),
        starters == null ? trial.conditions() : trial.conditions().with(starters),
        schedule == null ? trial.schedule() : new Schedule(schedule, trial.schedule().seed()));
  }

  String describeIdsAndSchedules() {
    if (ids == null && schedule == null) {
      return "random ids and schedules";
    }
    return (ids == null ? "random ids" : ids.words())
        + "; "
        + (schedule == null ? "random schedules" : "only " + schedule.label() + " schedules");
  }
}
