package hustings.verify.explore;

import hustings.model.NodeState;
import hustings.model.network.Actor;
import hustings.model.network.Event;
import hustings.model.network.FaultEvent;
import hustings.model.network.Input;
import hustings.model.network.Outcome;
import hustings.model.network.Reaction;
import hustings.model.network.Rules;
import hustings.model.network.Timer;
import hustings.model.network.World;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What one step means for liveness, worked out without the engine's own account of fairness. */
record PlainStep(World before, Outcome outcome) {
  /** Whether the calm can take it. Without timers, a storm is only its faults. */
  boolean calm() {
    return !(outcome.event() instanceof FaultEvent)
        && !(before.isStorm() && before.pendingTimers() > 0);
  }

  boolean passesTime() {
    return outcome.event() instanceof Event.Elapse || outcome.event() instanceof Event.NextRound;
  }

  boolean changesOpinion() {
    Reaction reaction = outcome.reaction();
    if (reaction == null) {
      return false;
    }
    NodeState was = reaction.before().state();
    NodeState is = reaction.after().state();
    return !was.leader().equals(is.leader()) || was.candidate() != is.candidate();
  }

  /** What waits for ever if these steps repeat. They are fair if nothing does. */
  static Set<List<?>> starved(List<PlainStep> steps) {
    Set<List<?>> starved = steps.get(0).leftWaiting();
    for (int index = 1; index < steps.size() && !starved.isEmpty(); index++) {
      starved.retainAll(steps.get(index).leftWaiting());
    }
    return starved;
  }

  private Set<List<?>> leftWaiting() {
    Set<List<?>> waiting = new HashSet<>();
    for (int node = 0; node < before.configuration().nodes(); node++) {
      Actor actor = before.actor(node);
      if (actor.starting() == Actor.Starting.MUST || actor.starting() == Actor.Starting.WILL) {
        waiting.add(List.of(node, Input.START));
      }
      for (Timer timer : actor.timers()) {
        if (timer.latest() == 0) {
          waiting.add(List.of(node, new Input.Timeout(timer.name())));
        }
      }
      for (int port = 0; port < before.configuration().topology().ports(node); port++) {
        for (Input item : before.channel(node, port).items()) {
          waiting.add(List.of(node, item));
        }
      }
    }
    if (Rules.allows(before, new Event.NextRound())
        && !(outcome.event() instanceof Event.NextRound)) {
      waiting.add(List.of("the next round"));
    }
    Reaction reaction = outcome.reaction();
    if (reaction != null) {
      waiting.remove(List.of(reaction.before().node(), reaction.input()));
    }
    return waiting;
  }
}
