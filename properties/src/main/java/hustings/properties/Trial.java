package hustings.properties;

import hustings.model.Algorithm;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.topology.Topology;
import hustings.verify.Scopes;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Simulator;
import java.util.List;

/**
 * All that fixes one execution.
 *
 * @param ids in node order
 * @param cutsHeal no cut lasts for good
 */
public record Trial(
    Algorithm<?, ?> algorithm,
    Topology topology,
    List<Long> ids,
    Conditions conditions,
    Schedule schedule,
    boolean cutsHeal) {
  public Configuration configuration() {
    return new Configuration(
        algorithm, topology, ids.stream().mapToLong(Long::longValue).toArray(), conditions);
  }

  /** A simulator that is set up for this trial. */
  public Simulator simulator() {
    Simulator simulator = new Simulator(configuration()).schedule(schedule);
    return cutsHeal ? simulator.healingCuts() : simulator;
  }

  public Run run() {
    return simulator().run();
  }

  Trial with(Topology other) {
    return new Trial(algorithm, other, ids, conditions, schedule, cutsHeal);
  }

  Trial with(List<Long> other) {
    return new Trial(algorithm, topology, other, conditions, schedule, cutsHeal);
  }

  Trial with(Conditions other) {
    return new Trial(algorithm, topology, ids, other, schedule, cutsHeal);
  }

  Trial with(Schedule other) {
    return new Trial(algorithm, topology, ids, conditions, other, cutsHeal);
  }

  Trial after(NodeRemoval cut) {
    return new Trial(
        algorithm, cut.after(), cut.ids(ids), cut.conditions(conditions), schedule, cutsHeal);
  }

  @Override
  public String toString() {
    return Scopes.describe(configuration())
        + "; "
        + schedule.kind().label()
        + " schedule, seed "
        + schedule.seed();
  }
}
