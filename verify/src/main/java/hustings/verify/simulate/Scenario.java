package hustings.verify.simulate;

import hustings.model.InvalidInputException;
import hustings.model.Networks;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Event;
import hustings.model.network.FaultEvent;
import hustings.model.network.Join;
import hustings.model.network.Leave;
import hustings.model.topology.Topology;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Changes to a network, each at its step.
 *
 * @param topology the network, with a spare link for each new one that forms
 */
public record Scenario(Topology topology, List<ScriptedEvent> cues) {
  /**
   * A configuration with room for this scenario: its spare links, a budget of just its crashes,
   * recoveries and changes, and the nodes that it brings in absent at first.
   */
  public Configuration fit(Configuration base) {
    Networks needed = base.spec().networks();
    if (!needed.accepts(topology)) {
      throw new InvalidInputException(
          base.spec().name() + " needs " + needed.phrase() + ", so no new link can form");
    }
    Conditions conditions = base.conditions();
    Budget budget =
        Budget.of(
            kind ->
                kind.isStructural()
                    ? (int)
                        cues.stream()
                            .filter(
                                cue ->
                                    cue.event() instanceof FaultEvent fault && fault.kind() == kind)
                            .count()
                    : conditions.budget().get(kind));
    return new Configuration(
        base.algorithm(),
        topology,
        base.ids(),
        conditions.with(budget).with(withNewcomers(conditions.damage())));
  }

  /** How many of the cues are events of a type. */
  public int count(Class<? extends Event> type) {
    return (int) cues.stream().map(ScriptedEvent::event).filter(type::isInstance).count();
  }

  private Damage withNewcomers(Damage damage) {
    Set<Integer> absent = new TreeSet<>(damage.absent());
    Set<Integer> left = new HashSet<>();
    for (ScriptedEvent cue : cues) {
      if (cue.event() instanceof Leave leave) {
        left.add(leave.node());
      } else if (cue.event() instanceof Join join && !left.contains(join.node())) {
        absent.add(join.node());
      }
    }
    return new Damage(damage.failed(), damage.crashed(), List.copyOf(absent), damage.downLinks());
  }
}
