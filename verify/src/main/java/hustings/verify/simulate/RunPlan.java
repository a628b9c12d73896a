package hustings.verify.simulate;

import hustings.model.network.Budget;
import java.util.List;

/**
 * All that fixes a run of a configuration.
 *
 * @param starters how many optional starts to make, or {@link OptionalStarts#SOME}; with 0 the run
 *     has nothing optional at all, not even an early timer
 * @param seeded the faults to spend at seeded moments
 * @param length how many events the run has without those faults
 * @param cutsHeal no seeded cut lasts for good
 */
record RunPlan(
    Schedule schedule,
    List<ScriptedEvent> script,
    int starters,
    Budget seeded,
    long length,
    boolean cutsHeal) {

  /** Lock-step, with only what has to happen. */
  static final RunPlan UNEVENTFUL =
      new RunPlan(Schedule.LOCKSTEP, List.of(), 0, Budget.NONE, 0, false);

  RunPlan withSeeded(Budget faults, long eventsWithoutThem) {
    return new RunPlan(schedule, script, starters, faults, eventsWithoutThem, cutsHeal);
  }
}
